/** A rehearsal as a live meeting, with one headless seat for each ballot. */
import { setMaxListeners } from 'node:events';
import type { Attendee, Chair, ItemResult, Network, Rehearsal, Tally } from 'ostraka';
import { roomLimits } from 'ostraka';
import { openMesh } from 'ostraka/mesh';
import { sleep } from 'ostraka/transport';
import { badInput, note } from './command.ts';
import { withProgress } from './progress.ts';
import type { Phases } from './rehearse-phases.ts';

/** A step that makes no progress for this long has failed. */
const STALL_MILLIS = 240_000;
/** Seats that have only a circuit after this long without a new direct link stay on it. */
const UPGRADE_MILLIS = 10_000;
/** The seats share one thread, so a ballot may be late for its batch. A chair would put the motion again. */
const TRIES = 3;

interface RoomRehearsal {
  room: string;
  tally: Tally;
  result: ItemResult;
  /** How many pairs of seats were linked in each way. */
  links: { direct: number; circuit: number };
  traced: number;
}

export function checkSeats({ ballots }: Rehearsal): void {
  const { minSeats, maxSeats } = roomLimits();
  if (ballots.length < minSeats || ballots.length > maxSeats) {
    throw badInput(
      `a room has ${minSeats} to ${maxSeats} seats, and the file has ${ballots.length} ballots; leave out --room to hold a poll`,
    );
  }
}

export async function holdRoom(
  network: Network,
  secret: string,
  rehearsal: Rehearsal,
  phases: Phases,
  signal: AbortSignal,
): Promise<RoomRehearsal> {
  const size = rehearsal.ballots.length;
  setMaxListeners(4 * size + 10);
  note(`Opening a room for ${size} members`);
  const organiser = network.organiser(secret);
  const plan = organiser.planRoom({ title: 'Rehearsal', members: size });
  const chair = await phases.measure('opening', () => organiser.openRoom(plan));
  const seats: Attendee[] = [];
  try {
    const meeting = new Meeting(chair, seats, signal);
    const links = await phases.measure('seating', async () => {
      for (const secret of plan.secrets)
        seats.push(await network.attend({ room: plan.id, secret, mesh: openMesh }));
      await meeting.seat();
      return meeting.link();
    });
    const decided = await phases.measure('voting', () => meeting.decide(rehearsal));
    const traced = new Set(seats.flatMap((seat) => seat.state.ballots.flatMap((ballot) => ballot.traced)));
    await chair.adjourn();
    return { room: plan.id, ...decided, links, traced: traced.size };
  } finally {
    await Promise.all(seats.map((seat) => seat.close()));
  }
}

class Meeting {
  readonly #chair: Chair;
  readonly #seats: Attendee[];
  readonly #signal: AbortSignal;

  constructor(chair: Chair, seats: Attendee[], signal: AbortSignal) {
    this.#chair = chair;
    this.#seats = seats;
    this.#signal = signal;
  }

  async seat(): Promise<void> {
    await this.#all('Checking in', (seat) => seat.state.attendance === 'present');
    const item = await this.#chair.seat();
    await this.#all(
      'Linking the seats',
      ({ state }) => state.isSeated && state.links.every((link) => link.kind),
    );
    await this.#all('Making the key', ({ state }) => state.room.agenda[item]?.fate === 'settled');
  }

  async link(): Promise<RoomRehearsal['links']> {
    const pairs = (kind: string): number =>
      Math.round(
        this.#seats.flatMap((seat) => seat.state.links).filter((link) => link.kind === kind).length / 2,
      );
    for (let [best, since] = [0, Date.now()]; pairs('circuit') > 0 && Date.now() < since + UPGRADE_MILLIS; ) {
      if (pairs('direct') > best) [best, since] = [pairs('direct'), Date.now()];
      await sleep(250, this.#signal);
      this.#signal.throwIfAborted();
    }
    return { direct: pairs('direct'), circuit: pairs('circuit') };
  }

  async decide(rehearsal: Rehearsal): Promise<Pick<RoomRehearsal, 'tally' | 'result'>> {
    for (let tries = 1; ; tries++) {
      const result = await this.#vote(rehearsal);
      if (result?.tally && (result.tally.ballots === this.#seats.length || tries === TRIES))
        return { tally: result.tally, result };
      if (tries === TRIES) throw new Error('the seats did not certify a result');
      note('A ballot was left out, so the motion is put again');
    }
  }

  async #vote({ form, ballots }: Rehearsal): Promise<ItemResult | undefined> {
    const item = await this.#chair.put({ form, seconds: roomLimits().motionSeconds });
    await this.#all('Putting the motion', ({ state }) => state.progress?.item === item);
    await Promise.all(this.#seats.map((seat, index) => seat.choose(item, ballots[index] ?? [])));
    await this.#chair.hasten();
    await this.#all(
      'Counting',
      ({ state }) => state.room.agenda[item]?.fate === 'settled' || state.progress?.phase === 'failed',
    );
    return (await this.#chair.room.status()).agenda[item]?.result;
  }

  /** Waits until it is true of every seat. */
  #all(label: string, isDone: (seat: Attendee) => boolean): Promise<void> {
    const total = this.#seats.length;
    return withProgress(async (show) => {
      for (let [best, since] = [0, Date.now()]; ; await sleep(250, this.#signal)) {
        this.#signal.throwIfAborted();
        const stopped = this.#seats.find((seat) => seat.state.stopped)?.state.stopped;
        if (stopped) throw stopped;
        const done = this.#seats.filter(isDone).length;
        show(label, done, total, `${done}/${total} seats`);
        if (done === total) return;
        if (done > best) [best, since] = [done, Date.now()];
        if (Date.now() > since + STALL_MILLIS)
          throw new Error(`${label.toLowerCase()} has stalled at ${done} of ${total} seats`);
      }
    });
  }
}
