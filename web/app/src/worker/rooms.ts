import { proxy } from 'comlink';
import type { Answer, Attendee, AttendeeState, Room, RoomStatus } from 'ostraka';
import { remoteMesh } from 'ostraka/mesh/remote';
import { type Failure, failureOf } from '../failure.ts';
import { network } from './connection.ts';
import { SKEW_MILLIS } from './meetings.ts';
import { retry } from './retry.ts';

/** How long after its item lapsed a room that was left may still file a result. */
const LATE_MILLIS = 120_000;

export interface RoomSight {
  status?: RoomStatus | undefined;
  /** Why the latest look failed. */
  trouble?: Failure | undefined;
  /** How far the relays' clocks are ahead of this device's, in milliseconds. */
  skew: number;
}

/** An attendee's state as plain data. */
export interface AttendeeSight extends Omit<AttendeeState, 'offline' | 'stopped'>, Omit<RoomSight, 'status'> {
  stopped?: Failure | undefined;
  /** Another device has checked in with the link, so this one no longer attends. */
  hasLeft: boolean;
}

const skewOf = (room: Room): number => room.now() - Date.now();

/** Tells of each change until the returned function is called, or until a room that `isLeft` has nothing to add. */
function watchRoom(room: Room, see: (sight: RoomSight) => void, isLeft: boolean): () => void {
  let last: RoomSight = { skew: 0 };
  const unwatch = room.watch((status, error) => {
    const isAwaited = status?.agenda.some(
      ({ fate, lapsesAt }) => fate === 'pending' && room.now() < lapsesAt + LATE_MILLIS,
    );
    if (isLeft && !error && isAwaited === false) unwatch();
    const sight = { status, trouble: error && failureOf(error), skew: skewOf(room) };
    const isSame = status === last.status && error?.code === last.trouble?.code;
    if (isSame && Math.abs(sight.skew - last.skew) < SKEW_MILLIS) return;
    last = sight;
    see(sight);
  });
  return unwatch;
}

/** Tells of each change. A device that another has replaced leaves, or it would race that one at the next roll call. */
function watchAttendee(attendee: Attendee, see: (sight: AttendeeSight) => void): void {
  attendee.subscribe(({ offline, stopped, ...state }) => {
    const hasLeft = state.attendance === 'elsewhere' && !state.isSeated;
    see({
      ...state,
      trouble: offline && failureOf(offline),
      stopped: stopped && failureOf(stopped),
      skew: skewOf(attendee.room),
      hasLeft,
    });
    if (hasLeft) void attendee.close();
  });
}

let attendee: Attendee | undefined;

function attending(): Attendee {
  if (!attendee) throw new Error('this page is not in a room');
  return attendee;
}

export const roomApi = {
  /** Gives the function that stops watching. */
  async watchRoom(room: string, see: (sight: RoomSight) => void, isLeft = false) {
    return proxy(watchRoom((await network.promise).room(room), see, isLeft));
  },

  /** Checks in, and gives the function that leaves. The page serves the mesh at the other end of the port. */
  async attend(
    { isTakingOver, ...link }: { room: string; secret: string; isTakingOver: boolean },
    port: MessagePort,
    see: (sight: AttendeeSight) => void,
    onTrouble: (trouble: Failure) => void,
  ) {
    const [reached, mesh] = [await network.promise, remoteMesh(port)];
    const own = await retry(() => reached.attend({ ...link, mesh }), onTrouble);
    attendee = own;
    if (isTakingOver && own.state.canTakeOver) own.takeOver();
    watchAttendee(own, see);
    return proxy(() => own.close());
  },

  async forgetSeat(room: string, secret: string): Promise<void> {
    await (await network.promise).forgetSeat({ room, secret });
  },

  choose: (item: number, answers: Answer[]): Promise<void> => attending().choose(item, answers),
  confirm: (item: number): Promise<void> => attending().confirm(item),
  takeOver: (): void => attending().takeOver(),
};
