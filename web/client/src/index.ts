/**
 * The `ostraka` library: organise, vote, meet, count and draw, verifying all that relays say.
 *
 * It uses no DOM. Signing, counting and verifying block the thread, so a page runs it in a worker.
 * The functions that take no network need {@link load} or {@link connect} to have finished.
 */
export type { DownloadOptions } from './archive.ts';
export { MAX_THREADS, type VerifyOptions } from './audit/run.ts';
export { BallotFile } from './ballot-file.ts';
export { type BallotStore, browserHasBallot, browserStore, memoryStore } from './ballot-store.ts';
export type { Board } from './board.ts';
export type {
  Action,
  AgendaItem,
  Agreement,
  Amendment as CommitteeAmendment,
  Amount,
  Answer,
  Arrangements,
  Attendance,
  Audited,
  AuditedBoard,
  AuditStep,
  BeaconRound,
  BoardStatus,
  BoardSummary,
  BoardTerms,
  Change as CommitteeChange,
  CommitteeInfo,
  Count,
  Decision,
  DrawInfo,
  DrawLimits,
  EnrolledKey,
  ExplainedRequest,
  Extension,
  FederationStatus,
  Form,
  Headcount,
  HeldProxy,
  ItemBusiness,
  ItemFate,
  ItemPhase,
  ItemProgress,
  ItemResult,
  Kind,
  LeftOut,
  Limits,
  Link,
  LinkHolder,
  Majority,
  Maker,
  Measure,
  MeasureProgress,
  MeetingBusiness,
  MeetingItem,
  MeetingLimits,
  MeetingMember,
  MeetingProxy,
  MeetingRoom,
  MeetingStage,
  MeetingStatus,
  MeetingSummary,
  Method,
  NamedKey,
  NamedOfficial,
  NamedStake,
  OwnBallot,
  OwnVote,
  Participation,
  PollResult,
  PollStage,
  PollStatus,
  Presence,
  ProofParts,
  Proposal,
  ProxyState,
  Question,
  QuestionResult,
  Quorum,
  RankedMethod,
  ReadOptions,
  RecordEntry,
  RecountRequest,
  RegisterStatus,
  Rehearsal,
  RelayInfo,
  RequestSubject,
  RollCounts,
  RollWeights,
  RoomLimits,
  RoomStatus,
  Rule,
  RulesProposal,
  Safeguards,
  ScoreMethod,
  SeatingStatus,
  Sequel,
  Stage,
  StarRound,
  Tally,
  TallyProgress,
  Tie,
  Verdict,
  VerifiedMinutes,
  WaitingMeasure,
} from './core.ts';
export {
  decodeLink,
  drawLimits,
  encodeLink,
  limits,
  load,
  loadForAttending,
  loadForVoting,
  meetingLimits,
  officialCode,
  proofParts,
  readDraw,
  requestSubject,
  roomLimits,
} from './core.ts';
export type { Directory, DirectoryStore } from './directory.ts';
export type { Draw, DrawResult, DrawState, WaitOptions } from './draw.ts';
export { MAX_DRAW_FILE, MAX_DRAW_LINK, splitDrawLink } from './draw-link.ts';
export type { DrawTime } from './draw-time.ts';
export { readEntrants } from './entrants.ts';
export { type ErrorCode, isTransient, isUnsettled, OstrakaError } from './errors.ts';
export type { Federation } from './federation.ts';
export { methodName, type RoundReport, type StageReport } from './figures.ts';
export { fingerprintWords } from './fingerprint.ts';
export { checkForm, mayNeedRunoff, type RunoffOptions, runoffOf, withSingleCandidates } from './forms.ts';
export { headlineOf } from './headline.ts';
export {
  type Delivery,
  type Letter,
  MAIL_LANGUAGES,
  MAILER_LIMITS,
  type MailedPerson,
  type Mailer,
  type MailLanguage,
  type Reminder,
} from './mailer.ts';
export type { MeetingChair } from './meeting/chair.ts';
export type { Meeting } from './meeting/meeting.ts';
export type { MinutesOptions } from './meeting/minutes.ts';
export type {
  Engine,
  MeetingMotion,
  MeetingOrder,
  MeetingPlan,
  MeetingSettings,
  PreparedOrder,
} from './meeting/orders.ts';
export type { Participant } from './meeting/participant.ts';
export { barToDevices, quorumOf, USUAL_PROXIES, usualEngine } from './meeting/settings.ts';
export type { VerifiedMeeting } from './meeting/verify.ts';
export {
  type AskedChange,
  addMembers,
  askedChanges,
  type Changeable,
  correctMember,
  descendsFrom,
  isChanging,
  type Membership,
  membershipOf,
  type Person,
  personAt,
  removeMember,
  replaceMember,
  revisionOf,
} from './membership.ts';
export type { LinkKind } from './mesh/types.ts';
export type { BeaconState, RelayHealth } from './monitor.ts';
export { type AttendOptions, type ConnectOptions, connect, type Network, networkAt } from './network.ts';
export type { Official } from './official.ts';
export type { Organiser } from './organiser.ts';
export {
  type KeptDraw,
  type KeptMeeting,
  type KeptVote,
  keptVote,
  lockOrganiserFile,
  MAX_ORGANISER_FILE,
  MIN_PASSPHRASE,
  type OrganiserData,
  unlockOrganiserFile,
} from './organiser-file.ts';
export {
  type BoardRequest,
  boardOf,
  boardTerms,
  type Declarations,
  type DrawRequest,
  isMailed,
  isPollPlan,
  isRegisterPlan,
  isRoomPlan,
  type MotionTerms,
  type Plan,
  type PollPlan,
  type PollRefusal,
  type PollRequest,
  type RegisterPlan,
  type RegisterPollRequest,
  type RegisterRequest,
  type RoomPlan,
  type RoomRequest,
  withQuorum,
  withWeights,
} from './plans.ts';
export type { Poll, PollWatcher } from './poll.ts';
export type { BoardReason, LineReason, MailerReason, MailReason, Reason, WeightReason } from './reasons.ts';
export { type Recounted, recount } from './recount.ts';
export type { Invitation, Register } from './register.ts';
export type { Arrival, FalseProofs } from './relay-watch.ts';
export { isRequestLink, requestIn, requestLink } from './request-link.ts';
export {
  type Counted,
  type CountReport,
  countReport,
  EXPORT_FORMATS,
  type ExportFormat,
  exportResult,
  type PollFigures,
  pollReport,
  type RecountLabel,
  recountReport,
  tallyReport,
} from './results.ts';
export {
  findInRoll,
  linkAt,
  makerAt,
  type People,
  type PersonalLink,
  peopleOf,
  personalLinks,
  publicKeyAt,
  publicLink,
  type Roll,
  scopeOf,
  subjectOf,
  weightsOf,
} from './roll.ts';
export type { ChangedRoll, RollChange } from './roll-change.ts';
export type { Attendee, AttendeeState } from './room/attendee.ts';
export type { Chair, ChairOrder, LotRequest, MotionRequest, SignedAct } from './room/chair.ts';
export type { Room, RoomWatcher } from './room/room.ts';
export {
  browserSeatStore,
  type Journal,
  type JournalChange,
  memorySeatStore,
  type SeatStore,
} from './room/seat-store.ts';
export type { ProvenRound } from './rounds.ts';
export { withoutProof } from './secrets.ts';
export { type Operator, operatorOf, type Trust, trustOf } from './trust.ts';
export {
  type RecordSource,
  type VerifiedRecord,
  verifyAny,
  verifyMinutes,
  verifyRecord,
} from './verify.ts';
export { type VerifiedZip, verifyFile } from './verify-zip.ts';
export type { BallotState, Receipt, Retirement, Voter, VoterState } from './voter.ts';
export { type Win, winsOf } from './wins.ts';
