/** What an organiser asks for, and the plans that come of it. */
import type { Form, PollTerms, RegisterTerms, RoomTerms } from './core.ts';
import type { DrawTime } from './draw-time.ts';
import { OstrakaError } from './errors.ts';
import { randomHex } from './util.ts';

export interface PollRequest {
  form: Form;
  /** How many voters to issue keys to, or the secrets of an earlier plan to use its roll again. */
  voters: number | string[];
  /** Milliseconds since the Unix epoch. */
  closesAt: number;
  opensAt?: number;
  /** Sets the form's: a number of ballots, or a share of the members such as `25%`. */
  quorum?: number | string | undefined;
  /** A larger roll is split evenly into rings of at most this size; 4,096 by default and at most. */
  ringSize?: number;
}

/** A poll before it is opened. It is plain JSON, and its `secrets` can vote: keep it private. */
export interface PollPlan extends PollTerms {
  version: 1;
  network: string;
  id: string;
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
export type RegisterPollRequest = Omit<PollRequest, 'voters'> | MotionTerms;

/** A vote in a meeting, which opens at once and lasts this long. */
export interface MotionTerms extends Pick<PollRequest, 'form' | 'quorum'> {
  seconds: number;
}

export interface RegisterRequest {
  title: string;
  members: number;
  /** Whether members make their own keys, with links that are invitations. By default they are issued. */
  isEnrolled?: boolean;
}

/** A register and its members' secrets. It is plain JSON: keep it private, and save it after each change. */
export interface RegisterPlan extends RegisterTerms {
  version: 1;
  network: string;
  id: string;
  secrets: string[];
  /** A random mark for each change of its members, which tells an older copy from one that was changed apart. */
  changes: string[];
}

export type Plan = PollPlan | RoomPlan | RegisterPlan;

export const isPollPlan = (plan: Plan): plan is PollPlan => 'form' in plan;
export const isRoomPlan = (plan: Plan): plan is RoomPlan => 'numbers' in plan;
export const isRegisterPlan = (plan: Plan): plan is RegisterPlan => 'changes' in plan;

export function sizeOf(plan: Plan): number {
  return plan.secrets.length + ((isPollPlan(plan) && plan.keys?.length) || 0);
}

/** The form with that quorum. A percentage is of the members, and is rounded up. */
export function withQuorum(form: Form, quorum: PollRequest['quorum'], members: number): Form {
  if (quorum === undefined) return form;
  const [, whole, tenths = '0', percent] =
    /^(\d{1,6})(?:(?:[.,](\d))? ?(%))?$/.exec(`${quorum}`.trim()) ?? [];
  const ballots = percent ? Math.ceil((members * Number(`${whole}${tenths}`)) / 1_000) : Number(whole);
  if (ballots >= 1) return { ...form, quorum: ballots };
  throw new OstrakaError(
    'invalid-input',
    'a quorum is a number of ballots, such as 25, or a share, such as 10%',
  );
}

/** That many fresh secrets, or those given. */
export function issue(
  wanted: number | string[],
  least: number,
  most: number,
  vote: string,
  people: string,
): string[] {
  const size = typeof wanted === 'number' ? wanted : wanted.length;
  if (!Number.isInteger(size) || size < least || size > most) {
    throw new OstrakaError('invalid-input', `a ${vote} has ${least} to ${most} ${people}, not ${size}`);
  }
  return typeof wanted === 'number' ? Array.from({ length: size }, () => randomHex(32)) : wanted;
}
