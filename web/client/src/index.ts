/**
 * The `ostraka` library: organise, vote, count and draw, verifying all that relays say.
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
  BeaconRound,
  Count,
  DrawInfo,
  DrawLimits,
  Form,
  Kind,
  Limits,
  Link,
  Method,
  PollResult,
  PollStage,
  PollStatus,
  ProofParts,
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
export {
  BallotFile,
  checkForm,
  decodeLink,
  drawLimits,
  encodeLink,
  limits,
  load,
  proofParts,
  readDraw,
} from './core.ts';
export type { Directory } from './directory.ts';
export type { Draw, DrawResult, DrawState, WaitOptions } from './draw.ts';
export { MAX_DRAW_FILE, MAX_DRAW_LINK, splitDrawLink } from './draw-link.ts';
export type { DrawTime } from './draw-time.ts';
export { readEntrants } from './entrants.ts';
export { type ErrorCode, isTransient, OstrakaError } from './errors.ts';
export type { BeaconState, RelayHealth } from './monitor.ts';
export { type ConnectOptions, connect, type Network, networkAt } from './network.ts';
export type { DrawRequest, Organiser, PollPlan, PollRequest } from './organiser.ts';
export type { Poll, Watcher } from './poll.ts';
export type { Arrival, FalseProofs } from './relay-watch.ts';
export type { ProvenRound } from './rounds.ts';
export { type RecordSource, type VerifiedRecord, type VerifyOptions, verifyRecord } from './verify.ts';
export type { BallotState, Receipt, Voter, VoterState } from './voter.ts';
