/** All that a page needs to draw a meeting, whichever engine counts each item. */
import type {
  AgendaItem,
  Amount,
  Form,
  Headcount,
  ItemResult,
  MeetingBusiness,
  MeetingItem,
  MeetingStage,
  MeetingStatus,
  PollResult,
  PollStatus,
  RoomStatus,
  Tally,
} from 'ostraka';
import type { PollSight } from '../worker/meetings.ts';
import { type Stage, stageAt } from './stage.ts';
import { partsOfLine, wordingOf } from './wording.ts';

/** After its close, a poll's count is worth a remark; and then no longer holds up the meeting. */
const POLL_MILLIS = { slow: 20_000, overdue: 60_000 };

/** `lacking` is for minutes that have no result of an item. */
export type Phase =
  'unread' | 'voting' | 'counting' | 'slow' | 'overdue' | 'settled' | 'withdrawn' | 'lapsed' | 'lacking';

export interface Item
  extends Pick<MeetingItem, 'number' | 'time' | 'follows'>,
    Partial<Pick<MeetingItem, 'headcount' | 'missed' | 'isRegular'>> {
  /** An item of a room is `unread` until that room has been read. */
  kind: 'motion' | 'lot' | 'hands' | 'note' | 'unread';
  title: string;
  phase: Phase;
  /** When the clock alone would end the phase. */
  until?: number;
  form?: Form;
  tally?: Tally | undefined;
  clock?: { putAt: number; closesAt: number };
  /** Of one that the relays count. */
  poll?: { id: string; status?: PollStatus | undefined; result?: PollResult | undefined };
  /** Of one that the members' devices count. */
  seats?: { room: RoomStatus; item: AgendaItem };
  lot?: Pick<Extract<MeetingBusiness, { type: 'lot' }>, 'title' | 'entrants' | 'winners' | 'ranking'>;
  hands?: Extract<MeetingBusiness, { type: 'hands' }>;
  note?: string | undefined;
}

/** What does not come from the log. */
export interface Viewpoint {
  network: string;
  /** How far the relays' clocks are ahead of this device's. */
  skew: number;
  /** By member number. Only the chair's browser has any. */
  names: string[];
}

export interface Scene extends Viewpoint {
  id: string;
  title: string;
  stage: MeetingStage;
  items: Item[];
  /** The last that is not a note. */
  floor: Item | undefined;
  headcount?: Headcount;
  members?: Amount;
  /** None for a room that stands alone, or a register's poll. */
  status?: MeetingStatus;
  /** The one in use. */
  room?: { status: RoomStatus; stage: Stage; until: number };
}

/** Where the counts of a meeting's items come from. */
export interface Counts {
  polls: Record<string, PollSight>;
  rooms: Record<string, RoomStatus>;
}

type Course = Omit<Item, 'number' | 'time' | 'follows'>;

export function sceneOfMeeting(status: MeetingStatus, counts: Counts, from: Viewpoint): Scene {
  const { id, title, stage, headcount, arrangements, room } = status;
  const now = Date.now() + from.skew;
  const items = status.items.map(({ business, ...item }): Item => {
    const course = courseOf(business, counts, room?.id, now);
    const isWhole = course.seats
      ? course.seats.item.seats.length === course.seats.room.members
      : !isChanged(course.poll?.status);
    return { ...item, ...course, isRegular: item.isRegular && isWhole };
  });
  const own = room && counts.rooms[room.id];
  return {
    ...{ id, title, stage, status, headcount, items },
    ...from,
    floor: items.findLast(({ kind }) => kind !== 'note'),
    ...(arrangements && { members: arrangements.members }),
    ...(own && { room: inUse(own, now) }),
  };
}

/** A room that stands alone has no register, and its own check-in. */
export function sceneOfRoom(room: RoomStatus, from: Viewpoint): Scene {
  const { id, title, agenda, isCalled, present, seating, members, isAdjourned } = room;
  const now = Date.now() + from.skew;
  const items = agenda
    .filter(({ business }) => business.type !== 'seating')
    .map((item): Item => {
      const of = item.business.type === 'motion' ? item.business.amends : undefined;
      const follows = of === undefined ? {} : { follows: { kind: 'amendment' as const, of } };
      return { number: item.number, time: item.putAt, ...follows, ...inRoom(room, item, true, now) };
    });
  const [here, none] = [equal((isCalled || !seating ? present : seating.seats).length), equal(0)];
  return {
    ...{ id, title, items },
    ...from,
    stage: isAdjourned ? 'adjourned' : 'open',
    floor: items.at(-1),
    headcount: {
      present: here,
      represented: none,
      votes: here.heads,
      quorum: none,
      counted: here,
      isQuorate: true,
    },
    members: equal(members),
    room: inUse(room, now),
  };
}

/** A register's poll, on the projector. It has no number. */
export function sceneOfPoll(id: string, title: string, sight: PollSight, from: Viewpoint): Scene {
  const { status } = sight;
  const floor = {
    number: 0,
    time: status.opensAt,
    ...ofPoll(status.id, status.form, sight, Date.now() + from.skew),
  };
  return { id, title, stage: 'open', items: [], floor, ...from };
}

/** A room's item with a result that the log may not have yet. */
export function settledBy(item: Item, result: ItemResult): Item {
  const { seats } = item;
  return seats
    ? { ...item, ...inRoom(seats.room, { ...seats.item, fate: 'settled', result }, true, 0) }
    : item;
}

export const isUnderWay = (item: Item | undefined): boolean =>
  item !== undefined && ['unread', 'voting', 'counting', 'slow'].includes(item.phase);

/** Whether what goes on now is the devices' connecting, and not an item. */
export function isConnecting({ room, floor, stage }: Scene): boolean {
  const last = room?.status.agenda.at(-1);
  if (!room || stage !== 'open' || (last && last.business.type !== 'seating')) return false;
  return (floor?.time ?? 0) < (last?.putAt ?? room.status.openedAt);
}

const equal = (heads: number): Amount => ({ heads, weight: heads });

const isChanged = (status: PollStatus | undefined): boolean =>
  status !== undefined && status.roll.added + status.roll.replaced + status.roll.removed > 0;

function inUse(status: RoomStatus, now: number): NonNullable<Scene['room']> {
  const [stage, until] = stageAt(status, now);
  return { status, stage, until };
}

function courseOf(
  business: MeetingBusiness,
  { polls, rooms }: Counts,
  current: string | undefined,
  now: number,
): Course {
  switch (business.type) {
    case 'poll':
      return ofPoll(business.poll, business.form, polls[business.poll], now);
    case 'room': {
      const room = rooms[business.room];
      const item = room?.agenda[business.item];
      return room && item
        ? inRoom(room, item, room.id === current, now)
        : { kind: 'unread', title: '', phase: 'unread' };
    }
    case 'lot':
      return {
        kind: 'lot',
        title: business.title,
        lot: business,
        phase: business.ranking ? 'settled' : 'counting',
      };
    case 'hands':
      return { kind: 'hands', title: partsOfLine(business.wording)[0], hands: business, phase: 'settled' };
    case 'note':
      return { kind: 'note', title: '', note: business.text, phase: 'settled' };
  }
}

function ofPoll(id: string, form: Form, sight: PollSight | undefined, now: number): Course {
  const motion = {
    kind: 'motion',
    title: wordingOf(form),
    form,
    poll: { id, ...sight },
    tally: sight?.result?.tally,
  } as const;
  if (!sight) return { ...motion, phase: 'unread' };
  const { stage, opensAt, closesAt } = sight.status;
  if (sight.result || stage === 'cancelled')
    return { ...motion, phase: sight.result ? 'settled' : 'withdrawn' };
  if (stage === 'open' || stage === 'scheduled')
    return { ...motion, phase: 'voting', clock: { putAt: opensAt, closesAt } };
  if (now < closesAt + POLL_MILLIS.slow)
    return { ...motion, phase: 'counting', until: closesAt + POLL_MILLIS.slow };
  const until = closesAt + POLL_MILLIS.overdue;
  return now < until ? { ...motion, phase: 'slow', until } : { ...motion, phase: 'overdue' };
}

function inRoom(room: RoomStatus, item: AgendaItem, isInUse: boolean, now: number): Course {
  const { business, fate, result } = item;
  const [stage, until] = stageAt(room, now);
  const isLive = stage === 'voting' || stage === 'counting' || stage === 'slow' || stage === 'overdue';
  const phase: Phase = fate !== 'pending' ? fate : isInUse && isLive ? stage : 'lapsed';
  const common = { phase, until, seats: { room, item } };
  if (business.type === 'lot')
    return {
      ...common,
      kind: 'lot',
      title: business.title,
      lot: { ...business, ...(result?.ranking && { ranking: result.ranking }) },
    };
  if (business.type === 'seating') return { ...common, kind: 'unread', title: '' };
  return {
    ...common,
    kind: 'motion',
    title: wordingOf(business.form),
    form: business.form,
    tally: result?.tally,
    clock: item,
  };
}
