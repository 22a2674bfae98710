/** The French messages. They are machine-made from the English, and no native speaker has checked them. */
export { ballotWords } from './fr/ballot.ts';
export { changeWords } from './fr/changes.ts';
export { commonWords } from './fr/common.ts';
export { frameWords } from './fr/frame.ts';
export { partyWords } from './fr/parties.ts';
export { problemWords } from './fr/problem.ts';
export { projectorWords } from './fr/projector.ts';
export { minutesWords, recordWords } from './fr/record.ts';
export { registerWords } from './fr/register.ts';
export { resultWords } from './fr/result.ts';
export { voterWords } from './fr/voter.ts';
