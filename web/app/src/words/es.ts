/** The Spanish messages. They are machine-made from the English, and no native speaker has checked them. */
export { ballotWords } from './es/ballot.ts';
export { changeWords } from './es/changes.ts';
export { commonWords } from './es/common.ts';
export { frameWords } from './es/frame.ts';
export { partyWords } from './es/parties.ts';
export { problemWords } from './es/problem.ts';
export { projectorWords } from './es/projector.ts';
export { minutesWords, recordWords } from './es/record.ts';
export { registerWords } from './es/register.ts';
export { resultWords } from './es/result.ts';
export { voterWords } from './es/voter.ts';
