/** Joins a meeting's log to the files that prove its counts. */
import type { CheckedMeetingLog, MeetingItem, VerifiedMinutes } from '../core.ts';
import { OstrakaError } from '../errors.ts';
import type { VerifiedRecord } from '../verify.ts';

/** A meeting's minutes that passed. */
export interface VerifiedMeeting extends CheckedMeetingLog {
  register: string;
  organiser: string;
  /** Of the motions that the relays counted. */
  records: (VerifiedRecord & { file: string })[];
  rooms: VerifiedMinutes[];
  /** The numbers of the items that were not withdrawn, and whose result they lack. */
  lacking: number[];
  close(): void;
}

const isFalse = (cause: string): OstrakaError => new OstrakaError('false-record', `meeting: ${cause}`);

/** Each part has passed by itself. */
export function joinMinutes(
  log: CheckedMeetingLog,
  records: VerifiedMeeting['records'],
  rooms: VerifiedMinutes[],
): Omit<VerifiedMeeting, 'close'> {
  const { items, register, organiser } = log.meeting;
  const named = new Set(
    items.map(({ business }) => ('poll' in business ? business.poll : 'room' in business && business.room)),
  );
  const ids = [...records.map(({ poll }) => poll), ...rooms.map(({ room }) => room.id)];
  const isOurs = [...records, ...rooms].every(({ network }) => network === log.network);
  if (!isOurs || new Set(ids).size < ids.length || !ids.every((id) => named.has(id)))
    throw isFalse('the zip holds a count that is not of this meeting, or holds one twice');
  const hasEnded = ({ number, business }: MeetingItem): boolean => {
    const irregular = isFalse(`item ${number} was not put to exactly those who were present or represented`);
    if (business.type === 'poll') {
      const record = records.find(({ poll }) => poll === business.poll);
      if (record?.changes.length) throw irregular;
      return record !== undefined || log.withdrawn.includes(business.poll);
    }
    if (business.type !== 'room') return business.type !== 'lot' || business.ranking !== undefined;
    const room = rooms.find(({ room }) => room.id === business.room)?.room;
    const item = room?.agenda[business.item];
    if (room && item && item.seats.length < room.members) throw irregular;
    // One that the relays counted instead needs no result of its own.
    const isRepeated = items.some(({ follows }) => follows?.kind === 'repeat' && follows.of === number);
    return item !== undefined && (item.fate !== 'pending' || isRepeated);
  };
  const lacking = items.filter((item) => !hasEnded(item)).map(({ number }) => number);
  return { ...log, register, organiser, records, rooms, lacking };
}
