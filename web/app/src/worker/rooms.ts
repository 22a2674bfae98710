import {
  type Attendee,
  type AttendeeState,
  type Room,
  type RoomLimits,
  type RoomStatus,
  roomLimits,
} from 'ostraka';
import { type Failure, failureOf } from '../failure.ts';

/** A smaller change in the clocks' difference would not show in a countdown. */
const SKEW_MILLIS = 200;

export interface RoomSight {
  status?: RoomStatus | undefined;
  /** Why the latest look failed. */
  trouble?: Failure | undefined;
  /** How far the relays' clocks are ahead of this device's, in milliseconds. */
  skew: number;
  limits: RoomLimits;
}

/** An attendee's state as plain data. */
export interface Seat extends Omit<AttendeeState, 'offline' | 'stopped'>, Omit<RoomSight, 'status'> {
  stopped?: Failure | undefined;
}

const skewOf = (room: Room): number => room.now() - Date.now();

/** Tells of each change until the returned function is called. */
export function watchRoom(room: Room, see: (sight: RoomSight) => void): () => void {
  const limits = roomLimits();
  let last: RoomSight = { skew: 0, limits };
  return room.watch((status, error) => {
    const sight = { status, trouble: error && failureOf(error), skew: skewOf(room), limits };
    const isSame = status === last.status && error?.code === last.trouble?.code;
    if (isSame && Math.abs(sight.skew - last.skew) < SKEW_MILLIS) return;
    last = sight;
    see(sight);
  });
}

/** Tells of each change for as long as the worker lives. */
export function watchSeat(attendee: Attendee, see: (seat: Seat) => void): void {
  const limits = roomLimits();
  attendee.subscribe(({ offline, stopped, ...state }) =>
    see({
      ...state,
      trouble: offline && failureOf(offline),
      stopped: stopped && failureOf(stopped),
      skew: skewOf(attendee.room),
      limits,
    }),
  );
}
