/** An organiser's order as this browser keeps it, from before it is sent until its fate is known. */
import type { PreparedOrder, SignedAct } from 'ostraka';
import { type Failure, isNotOnLog } from '../failure.ts';

/** The log takes each once, however often it is sent. `put` opens a register's motion. */
export type Order =
  | { type: 'close' | 'cancel' | 'put'; poll: string }
  | { type: 'extend'; poll: string; closesAt: number }
  | { type: 'act'; room: string; act: SignedAct }
  | { type: 'meeting'; meeting: string; prepared: PreparedOrder };

/** The keys of `pollWords.purposes`. They are stored, so they stay. */
export type Purpose =
  | 'close voting'
  | 'cancel the poll'
  | 'extend the deadline'
  | 'put the motion'
  | 'call the roll'
  | 'seat the room'
  | 'draw the lots'
  | 'close the vote early'
  | 'withdraw the motion'
  | 'open the meeting'
  | 'update the meeting'
  | 'record the attendance'
  | 'record the proxy'
  | 'end the proxy'
  | 'minute it'
  | 'adjourn';

export interface GivenOrder {
  order: Order;
  purpose: Purpose;
  givenAt: number;
}

/** Whether an order that ended so was not carried out. After any other failure it may have been. */
export const isRefusal = (failure: Failure): boolean =>
  isNotOnLog(failure) ||
  ['refused', 'invalid-input', 'not-admitted', 'cancelled', 'too-late'].includes(failure.code);

/** Whether the order's time ran out before the log took it. */
export const isExpired = ({ reason }: Failure): boolean => reason?.type === 'expired';

/** What has changed since the poll was planned, if that is why it can never be opened. */
export function outdatedBy({ reason }: Failure): 'rules' | 'officials' | 'time' | undefined {
  if (reason?.type === 'earlier-rules') return 'rules';
  if (reason?.type === 'official-left') return 'officials';
  return reason?.type === 'plan-lapsed' ? 'time' : undefined;
}
