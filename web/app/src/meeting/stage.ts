/** Where a meeting stands, from the log and the clock alone. */
import type { AgendaItem, RoomStatus } from 'ostraka';

/** A result that takes longer than this is worth a remark. */
const SLOW_MILLIS = 12_000;
/** Seating has no deadline in the rules, so the pages set one for saying that it may not finish. */
const SEATING_MILLIS = { base: 30_000, perSeat: 1_500 };

/** `slow` and `overdue` are a motion or a lot without a result. From `overdue` the chair may move on. */
export type Stage =
  'gathering' | 'seating' | 'stalled' | 'voting' | 'counting' | 'slow' | 'overdue' | 'between' | 'ended';

/** The stage, and when the clock alone would end it. */
export function stageAt({ agenda, isAdjourned }: RoomStatus, now: number): [Stage, until: number] {
  const item = agenda.at(-1);
  if (isAdjourned) return ['ended', Infinity];
  if (!item) return ['gathering', Infinity];
  if (item.fate !== 'pending') return ['between', Infinity];
  return courseOf(item).find(([, until]) => now < until) ?? ['overdue', Infinity];
}

function courseOf({ business, putAt, closesAt, lapsesAt, seats }: AgendaItem): [Stage, number][] {
  if (business.type === 'seating') {
    return [
      ['seating', putAt + SEATING_MILLIS.base + SEATING_MILLIS.perSeat * seats.length],
      ['stalled', Infinity],
    ];
  }
  return [
    ['voting', business.type === 'motion' ? closesAt : -Infinity],
    ['counting', closesAt + SLOW_MILLIS],
    ['slow', lapsesAt],
  ];
}

/** Whether the rules let the chair begin another item, or adjourn. */
export const mayMoveOn = (stage: Stage): boolean => !['voting', 'counting', 'slow', 'ended'].includes(stage);
