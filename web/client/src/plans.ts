/** What an organiser asks for, and the plans that come of it. */

import type {
  BoardTerms,
  Form,
  Maker,
  NamedOfficial,
  PollTerms,
  RegisterTerms,
  RoomTerms,
  Safeguards,
} from './core.ts';
import type { DrawTime } from './draw-time.ts';
import { invalidInput, OstrakaError } from './errors.ts';
import type { Reason } from './reasons.ts';
import { doorIn } from './secrets.ts';
import { sumOf } from './weights/groups.ts';
import { checkWeights } from './weights/limits.ts';

/** Those without whom the deadline stays, and no link is replaced or removed. */
export interface BoardRequest {
  /** Up to seven. Their names are public, and each gives you their code. */
  officials: NamedOfficial[];
  /** By default more than half. If all must, one lost key stops every decision. */
  mustAgree?: number | undefined;
}

/** What a poll of version 2 declares to its voters. */
export interface Declarations {
  /** Nothing is opened if fewer ballots stand. By default 3, or 2 on a roll of two. */
  minimum?: number | undefined;
  /** Who the organiser says they are. */
  convener?: string | undefined;
  /** Whether the mailer reminds only those who have not voted. By default it reminds everybody. */
  remindsOnlyAbsent?: boolean | undefined;
  /** A register's poll has that register's officials, and no others. */
  board?: BoardRequest | undefined;
}

export interface PollRequest extends Declarations {
  form: Form;
  /** How many voters to issue keys to, or the secrets of an earlier plan to use its roll again. */
  voters: number | string[];
  /** Milliseconds since the Unix epoch. */
  closesAt: number;
  opensAt?: number;
  /** Sets the form's: a number of ballots, or a share of the members such as `25%`. */
  quorum?: number | string | undefined;
  /** Each voter's, in order. They make the form weighted, and are public. */
  weights?: number[] | undefined;
  /** As `quorum`, for the weight that voted. A share is of all weights. */
  weightQuorum?: number | string | undefined;
  /** A larger roll is split evenly into rings of at most this size; 1,024 by default. A ring of 4,096, the most, takes no additions. */
  ringSize?: number;
}

/** The mailer, and its signature for a roll's mailed keys. */
export type Vouching = NonNullable<Safeguards['mailer']>;

/** Someone who joins a roll. */
export interface Entrant {
  /** The mark by which the mailer knows a repeated request. */
  id: string;
  name: string;
  email: string;
  /** None for a replacement, who keeps that of the place. */
  weight?: number | undefined;
  /** Empty if the mailer makes the key. */
  secret: string;
  /** With its proof, once it is made. */
  key?: string | undefined;
}

/** Someone whose link is retired. */
export interface Leaver {
  /** Their place before the change. */
  at: number;
  /** The public key. */
  key: string;
  /** Empty if the mailer made the key. */
  secret: string;
}

/** A poll in which a change to its register did not take effect. */
export interface PollRefusal {
  poll: string;
  title: string;
  cause: string;
  reason?: Reason;
}

/** What is left of a change to a roll. */
export interface PendingChange {
  entrants: Entrant[];
  leaver?: Leaver;
  /** Once a register itself has changed: its polls that have yet to follow. */
  polls?: string[];
  refusals?: PollRefusal[];
}

/** A replacement or a removal that the officials have yet to allow. The roll is as it was. */
export interface WaitingChange {
  leaver: Omit<Leaver, 'at'>;
  entrants: Entrant[];
  /** What the officials are told, once it is written. */
  request?: string | undefined;
  /** Once the log has shown the proposal. */
  lapsesAt?: number | undefined;
}

/** What plans of polls and of registers share. A secret is empty where the mailer made the key. */
interface ChangeablePlan {
  /** 2 if it was made under rules 2. */
  version: 1 | 2;
  network: string;
  id: string;
  secrets: string[];
  /** On a mailed roll, everybody's key with its proof, and who made it. */
  keys?: string[];
  makers?: Maker[];
  /** On a mailed roll, the part that all its secrets share. */
  doorSecret?: string;
  pending?: PendingChange;
  waiting?: WaitingChange[];
}

/** A poll and its present roll. It is plain JSON, and its `secrets` can vote: keep it private. */
export interface PollPlan extends PollTerms, ChangeablePlan {
  /** As a register's `changes`. With any, the roll is no longer the one that the poll was opened with. */
  revisions?: string[];
}

export interface DrawRequest {
  title?: string | undefined;
  /** Different names, each of one line. `readEntrants` makes them from a list. */
  entrants: string[];
  /** How many win, or `all` for an ordering. */
  winners: number | 'all';
  when: DrawTime;
}

export interface RoomRequest {
  title: string;
  /** How many members to issue keys to, or the secrets of an earlier plan to use its roll again. */
  members: number | string[];
}

/** A meeting before it is opened. It is plain JSON, and its `secrets` can check in: keep it private. */
export interface RoomPlan extends RoomTerms {
  version: 1;
  network: string;
  id: string;
  /** For each secret, the number by which the meeting's status names that member. */
  numbers: number[];
}

/** A poll or a motion for all of a register's members. */
export type RegisterPollRequest = Omit<PollRequest, 'voters' | 'weights'> | (MotionTerms & Declarations);

/** A vote in a meeting, which opens at once and lasts this long. */
export interface MotionTerms extends Pick<PollRequest, 'form' | 'quorum' | 'weightQuorum'> {
  seconds: number;
}

export interface RegisterRequest {
  title: string;
  members: number;
  /** Whether members make their own keys, with links that are invitations. By default they are issued. */
  isEnrolled?: boolean;
  board?: BoardRequest | undefined;
}

/** A register and its members' secrets. It is plain JSON: keep it private, and save it after each change. */
export interface RegisterPlan extends RegisterTerms, ChangeablePlan {
  /** For its present mailed keys. */
  mailer?: Vouching;
  /** A random mark for each change of its members, which tells an older copy from one that was changed apart. */
  changes: string[];
}

export type Plan = PollPlan | RoomPlan | RegisterPlan;

export const isPollPlan = (plan: Plan): plan is PollPlan => 'form' in plan;
export const isRoomPlan = (plan: Plan): plan is RoomPlan => 'numbers' in plan;
export const isRegisterPlan = (plan: Plan): plan is RegisterPlan => 'changes' in plan;

export function sizeOf(plan: Plan): number {
  return (isPollPlan(plan) && plan.keys?.length) || plan.secrets.length;
}

/** The door secret of the plan's links, if they have one. */
export function doorOf({ doorSecret, secrets }: PollPlan | RegisterPlan): string | undefined {
  return doorSecret ?? doorIn(secrets[0] ?? '');
}

export function vouchingOf(plan: PollPlan | RegisterPlan): Vouching | undefined {
  return isPollPlan(plan) ? plan.safeguards?.mailer : plan.mailer;
}

/** Its officials when it was planned. */
export function boardOf(plan: PollPlan | RegisterPlan): BoardTerms | undefined {
  return isPollPlan(plan) ? plan.safeguards?.board : plan.board;
}

/** The core checks the rest. */
export function boardTerms({ officials, mustAgree = (officials.length >> 1) + 1 }: BoardRequest): BoardTerms {
  if (
    officials.length > 0 &&
    !(Number.isInteger(mustAgree) && mustAgree >= 1 && mustAgree <= officials.length)
  ) {
    throw new OstrakaError(
      'invalid-input',
      `the number of officials who must agree is from 1 to ${officials.length}, not ${mustAgree}`,
    );
  }
  return { officials: officials.map(({ name, code }) => ({ name, code })), mustAgree };
}

/** Whether the mailer makes the links of those on its roll who have an address. */
export const isMailed = (plan: Plan): boolean => !isRoomPlan(plan) && vouchingOf(plan) !== undefined;

/** The form with that quorum. A percentage is of the members, and is rounded up. */
export function withQuorum(form: Form, quorum: PollRequest['quorum'], members: number): Form {
  return quorum === undefined ? form : { ...form, quorum: amountOf(quorum, members, 'quorum') };
}

/** The form for voters with these weights, or with none. People with weights never get one vote each. */
export function withWeights(
  form: Form,
  weights: readonly number[] | undefined,
  weightQuorum?: PollRequest['weightQuorum'],
): Form {
  if (!weights) {
    if (!form?.weighted && weightQuorum === undefined) return form;
    throw invalidInput('this poll is counted by weight, and its members have no weights');
  }
  checkWeights(weights);
  const quorum = weightQuorum !== undefined && amountOf(weightQuorum, sumOf(weights), 'weight-quorum');
  return { ...form, weighted: true, ...(quorum && { weightQuorum: quorum }) };
}

export function amountOf(quorum: number | string, all: number, type: 'quorum' | 'weight-quorum'): number {
  const [, whole, tenths = '0', percent] =
    /^(\d{1,10})(?:(?:[.,](\d))? ?(%))?$/.exec(`${quorum}`.trim()) ?? [];
  const amount = percent ? Math.ceil((all * Number(`${whole}${tenths}`)) / 1_000) : Number(whole);
  if (amount >= 1 && amount < 2 ** 32) return amount;
  const what = type === 'quorum' ? 'is a number of ballots' : 'by weight is a whole number';
  throw invalidInput(`a quorum ${what}, such as 25, or a share, such as 10%`, { type });
}
