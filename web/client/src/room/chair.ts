import { type Direction, Posting } from '../core.ts';
import { hasCode, OstrakaError } from '../errors.ts';
import { putOnLog } from '../orders.ts';
import { type MotionTerms, withQuorum } from '../plans.ts';
import type { Relays } from '../relays.ts';
import type { Room } from './room.ts';

export interface MotionRequest extends MotionTerms {
  /** The item number of the motion that this one amends. */
  amends?: number | undefined;
}

export interface LotRequest {
  title: string;
  /** Different names, each of one line. They go on the public log. */
  entrants: string[];
  winners: number;
}

/** Runs a meeting. Each call resolves when the log shows it, and throws `refused` if it is out of order. */
export class Chair {
  readonly room: Room;
  readonly #relays: Relays;
  readonly #secret: string;

  constructor(relays: Relays, room: Room, secret: string) {
    this.room = room;
    this.#relays = relays;
    this.#secret = secret;
  }

  /** Forgets who is present, and has every open page check in again. The seating stands until the next. */
  async callRoll(): Promise<void> {
    await this.#direct({ type: 'call' });
  }

  /** Seats these members, or all who are present. Returns the seating's item number. */
  seat(members?: number[]): Promise<number> {
    return this.#direct({ type: 'seat', ...(members && { members }) });
  }

  /** Returns the motion's item number. */
  async put({ form: asked, quorum, seconds, amends }: MotionRequest): Promise<number> {
    const form = quorum === undefined ? asked : withQuorum(asked, quorum, (await this.room.status()).members);
    return this.#direct({ type: 'put', form, seconds, ...(amends !== undefined && { amends }) });
  }

  /** Returns the lot's item number. */
  draw({ title, entrants, winners }: LotRequest): Promise<number> {
    return this.#direct({ type: 'draw', title, entrants, winners });
  }

  /** Brings the open motion's close forward, to as soon as every seat can hear of it. */
  async hasten(): Promise<void> {
    await this.#direct({ type: 'hasten' });
  }

  /** Only while no seat can have cast. */
  async withdraw(): Promise<void> {
    await this.#direct({ type: 'withdraw' });
  }

  /** Ends the meeting for good. The seats erase their keys. */
  async adjourn(): Promise<void> {
    await this.#direct({ type: 'adjourn' });
  }

  /** @internal Frees the posting. */
  async post(posting: Posting): Promise<void> {
    const isLogged = async (): Promise<boolean> => {
      await this.room.status().catch((error: unknown) => {
        if (!hasCode(error, 'no-room')) throw error;
      });
      const fate = posting.fate(this.room.clerk);
      if (fate === 'overtaken')
        throw new OstrakaError('refused', 'the meeting is being chaired from another page too');
      return fate === 'logged';
    };
    await putOnLog(this.#relays, posting, isLogged).finally(() => posting.free());
  }

  /** Returns the number of the item that the direction begins, if it begins one. */
  async #direct(direction: Direction): Promise<number> {
    await this.room.status();
    const relays = this.#relays;
    const live = relays.info.relays
      .map(({ id }) => id)
      .filter((id) => relays.link(id) || !relays.isChosen(id));
    const item = this.room.clerk.status().agenda.length;
    await this.post(
      new Posting(relays.view, this.room.clerk, this.#secret, direction, Uint16Array.from(live)),
    );
    return item;
  }
}
