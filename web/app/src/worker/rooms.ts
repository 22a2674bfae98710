import { proxy } from 'comlink';
import {
  type Answer,
  type Attendee,
  type AttendeeState,
  type Room,
  type RoomLimits,
  type RoomStatus,
  roomLimits,
} from 'ostraka';
import { remoteMesh } from 'ostraka/mesh/remote';
import { type Failure, failureOf } from '../failure.ts';
import { network } from './connection.ts';
import { persevere } from './persevere.ts';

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
function watchRoom(room: Room, see: (sight: RoomSight) => void): () => void {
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
function watchSeat(attendee: Attendee, see: (seat: Seat) => void): void {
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

const attendee = Promise.withResolvers<Attendee>();

export const roomApi = {
  /** Gives the function that stops watching. */
  async watchRoom(room: string, see: (sight: RoomSight) => void) {
    return proxy(watchRoom((await network.promise).room(room), see));
  },

  async roomStatus(room: string): Promise<RoomStatus> {
    return (await network.promise).room(room).status();
  },

  /** Attends for as long as the worker lives. The page serves the mesh at the other end of the port. */
  async attend(
    link: { room: string; secret: string },
    port: MessagePort,
    see: (seat: Seat) => void,
    onTrouble: (trouble: Failure) => void,
  ): Promise<void> {
    const [reached, mesh] = [await network.promise, remoteMesh(port)];
    attendee.resolve(await persevere(() => reached.attend({ ...link, mesh }), onTrouble));
    watchSeat(await attendee.promise, see);
  },

  async choose(item: number, answers: Answer[]): Promise<void> {
    await (await attendee.promise).choose(item, answers);
  },

  async takeOver(): Promise<void> {
    (await attendee.promise).takeOver();
  },
};
