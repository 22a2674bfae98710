/** The English messages, which the others follow. */
export { ballotWords } from './en/ballot.ts';
export { changeWords } from './en/changes.ts';
export { commonWords } from './en/common.ts';
export { frameWords } from './en/frame.ts';
export { partyWords } from './en/parties.ts';
export { problemWords } from './en/problem.ts';
export { projectorWords } from './en/projector.ts';
export { minutesWords, recordWords } from './en/record.ts';
export { registerWords } from './en/register.ts';
export { resultWords } from './en/result.ts';
export { voterWords } from './en/voter.ts';
