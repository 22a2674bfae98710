import {
  Commission,
  encodeLink,
  type Form,
  limits,
  Opening,
  type PollTerms,
  planDraw,
  publicKey,
  RoomOpening,
  type RoomTerms,
  roomLimits,
} from './core.ts';
import { Draw } from './draw.ts';
import { type DrawTime, roundFor } from './draw-time.ts';
import { OstrakaError } from './errors.ts';
import { commission } from './orders.ts';
import type { Relays } from './relays.ts';
import { Chair } from './room/chair.ts';
import type { Room } from './room/room.ts';
import { fetchRound } from './rounds.ts';
import { randomHex } from './util.ts';

export interface PollRequest {
  form: Form;
  /** How many voters to issue keys to, or the secrets of an earlier plan to use its roll again. */
  voters: number | string[];
  /** Milliseconds since the Unix epoch. */
  closesAt: number;
  opensAt?: number;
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

/** Opens polls and meetings and makes draws, with a key that some relay has admitted. */
export class Organiser {
  readonly publicKey: string;
  readonly #relays: Relays;
  readonly #secret: string;
  readonly #room: (id: string) => Room;

  constructor(relays: Relays, secret: string, room: (id: string) => Room) {
    this.#room = room;
    this.#relays = relays;
    this.#secret = secret;
    this.publicKey = publicKey(relays.info.id, secret);
  }

  /** Makes the voters' keys and checks the poll. Nothing is sent: save the plan, then open it. */
  plan({ voters, ...request }: PollRequest): PollPlan {
    const { minVoters, maxVoters } = limits();
    const secrets = issue(voters, minVoters, maxVoters, 'poll', 'voters');
    const terms = { ...request, secrets, nonce: randomHex(16) };
    const opening = new Opening(this.#relays.view, this.#secret, terms);
    try {
      opening.check(this.#relays.view, Date.now());
      return { version: 1, network: this.#relays.info.id, id: opening.id(), ...terms };
    } finally {
      opening.free();
    }
  }

  /** Resolves when the log shows the poll. After a failure, calling it again goes on where it stopped. */
  async open(plan: PollPlan, onProgress?: (done: number, steps: number) => void): Promise<void> {
    const opening = new Opening(this.#relays.view, this.#secret, plan);
    try {
      checkUnaltered(plan, opening.id());
      await commission(this.#relays, opening.commissions(), onProgress);
    } finally {
      opening.free();
    }
  }

  /** Brings the deadline forward to now. The poll closes once the mix has drained. */
  async close(poll: string): Promise<void> {
    await commission(this.#relays, [Commission.end(this.#relays.view, this.#secret, poll)]);
  }

  /** Each voter's link to the pages at `base`, in the order of the plan's secrets. */
  voterLinks({ network, id, secrets }: PollPlan, base: string | URL): string[] {
    return secrets.map(
      (secret) => new URL(`#${encodeLink({ role: 'voter', network, poll: id, secret })}`, base).href,
    );
  }

  /** Which of the plan's voters, counting from 0, hold these public keys. */
  identify(plan: PollPlan, keys: string[]): number[] {
    if (keys.length === 0) return [];
    const wanted = new Set(keys);
    return plan.secrets.flatMap((secret, index) =>
      wanted.has(publicKey(this.#relays.info.id, secret)) ? [index] : [],
    );
  }

  /**
   * Resolves when the log shows the draw. Only its link holds the names, so keep that, and publish it before
   * the round. Each call makes a new draw.
   */
  async draw({ title = '', entrants, winners, when }: DrawRequest): Promise<Draw> {
    const { view, info } = this.#relays;
    const count = winners === 'all' ? entrants.length : winners;
    if (winners !== 'all' && !(Number.isInteger(count) && count >= 1 && count <= entrants.length)) {
      throw new OstrakaError(
        'invalid-input',
        `the number of winners must be from 1 to ${entrants.length}, the number of entrants`,
      );
    }
    const round = roundFor(when, await fetchRound(this.#relays), info, Date.now());
    const fragment = planDraw(view, this.#secret, { title, entrants, winners: count, round });
    await commission(this.#relays, [Commission.draw(view, this.#secret, fragment)]);
    return new Draw(this.#relays, fragment);
  }

  /** Makes the members' keys and checks the meeting. Nothing is sent: save the plan, then open it. */
  planRoom({ title, members }: RoomRequest): RoomPlan {
    const { minSeats, maxMembers } = roomLimits();
    const terms = {
      title,
      secrets: issue(members, minSeats, maxMembers, 'meeting', 'members'),
      nonce: randomHex(16),
    };
    const opening = new RoomOpening(this.#relays.view, this.#secret, terms);
    try {
      const [network, numbers] = [this.#relays.info.id, [...opening.numbers()]];
      return { version: 1, network, id: opening.id(), numbers, ...terms };
    } finally {
      opening.free();
    }
  }

  /** Resolves when the log shows the meeting. After a failure, calling it again goes on where it stopped. */
  async openRoom(plan: RoomPlan): Promise<Chair> {
    const opening = new RoomOpening(this.#relays.view, this.#secret, plan);
    try {
      checkUnaltered(plan, opening.id());
      await commission(this.#relays, opening.commissions());
      const chair = this.chair(plan.id);
      await chair.post(opening.posting());
      return chair;
    } finally {
      opening.free();
    }
  }

  /** Of a meeting that this organiser has opened. */
  chair(room: string): Chair {
    return new Chair(this.#relays, this.#room(room), this.#secret);
  }

  /** Each member's link to the pages at `base`, in the order of the plan's secrets. */
  memberLinks({ network, id, secrets }: RoomPlan, base: string | URL): string[] {
    return secrets.map(
      (secret) => new URL(`#${encodeLink({ role: 'member', network, room: id, secret })}`, base).href,
    );
  }
}

/** That many fresh secrets, or those given. */
function issue(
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

function checkUnaltered(plan: { id: string }, id: string): void {
  if (id !== plan.id)
    throw new OstrakaError('invalid-input', 'the plan was altered, or is for another organiser or network');
}
