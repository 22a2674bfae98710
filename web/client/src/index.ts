/**
 * The `ostraka` library: organise, vote and count, verifying all that relays say.
 *
 * It uses no DOM. Signing, counting and verifying block the thread, so a page runs it in a worker.
 * The functions that take no network need {@link load} or {@link connect} to have finished.
 */
export type { DownloadOptions } from './archive.ts';
export { type BallotStore, browserStore, memoryStore } from './ballot-store.ts';
export type {
  Action,
  Answer,
  Audited,
  AuditStep,
  Count,
  Form,
  Kind,
  Limits,
  Link,
  Method,
  PollResult,
  PollStage,
  PollStatus,
  Question,
  QuestionResult,
  RankedMethod,
  RecordEntry,
  Rehearsal,
  RelayInfo,
  Stage,
  Tally,
  TallyProgress,
  Tie,
} from './core.ts';
export { BallotFile, checkForm, decodeLink, encodeLink, limits, load } from './core.ts';
export type { Directory } from './directory.ts';
export { type ErrorCode, isTransient, OstrakaError } from './errors.ts';
export { type ConnectOptions, connect, type Network } from './network.ts';
export type { Organiser, PollPlan, PollRequest } from './organiser.ts';
export type { Poll, Watcher } from './poll.ts';
export { type RecordSource, type VerifiedRecord, type VerifyOptions, verifyRecord } from './verify.ts';
export type { BallotState, Receipt, Voter, VoterState } from './voter.ts';
