/** The German messages. They are machine-made from the English, and no native speaker has checked them. */
export { ballotWords } from './de/ballot.ts';
export { changeWords } from './de/changes.ts';
export { commonWords } from './de/common.ts';
export { frameWords } from './de/frame.ts';
export { partyWords } from './de/parties.ts';
export { problemWords } from './de/problem.ts';
export { projectorWords } from './de/projector.ts';
export { minutesWords, recordWords } from './de/record.ts';
export { registerWords } from './de/register.ts';
export { resultWords } from './de/result.ts';
export { voterWords } from './de/voter.ts';
