/** What voters, members and observers read, in the page's language. */
import { messages } from './load.ts';

export const {
  commonWords,
  voterWords,
  ballotWords,
  partyWords,
  changeWords,
  resultWords,
  problemWords,
  projectorWords,
  recordWords,
  minutesWords,
  registerWords,
  frameWords,
} = messages;
