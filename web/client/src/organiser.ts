import {
  Commission,
  encodeLink,
  type Form,
  limits,
  Opening,
  type PollTerms,
  planDraw,
  publicKey,
} from './core.ts';
import { Draw } from './draw.ts';
import { type DrawTime, roundFor } from './draw-time.ts';
import { hasCode, isTransient, OstrakaError } from './errors.ts';
import type { Relays } from './relays.ts';
import { fetchRound } from './rounds.ts';
import { randomHex, sleep } from './util.ts';

const ORDER_MILLIS = 90_000;
const LOOKS_PER_PERIOD = 4;
/** A relay may take an order and drop it, so after this many periods the next relay gets it. */
const RESUBMIT_PERIODS = 5;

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

/** Opens and closes polls and makes draws, with a key that some relay has admitted. */
export class Organiser {
  readonly publicKey: string;
  readonly #relays: Relays;
  readonly #secret: string;

  constructor(relays: Relays, secret: string) {
    this.#relays = relays;
    this.#secret = secret;
    this.publicKey = publicKey(relays.info.id, secret);
  }

  /** Makes the voters' keys and checks the poll. Nothing is sent: save the plan, then open it. */
  plan({ voters, ...request }: PollRequest): PollPlan {
    const { minVoters, maxVoters } = limits();
    const size = typeof voters === 'number' ? voters : voters.length;
    if (!Number.isInteger(size) || size < minVoters || size > maxVoters) {
      throw new OstrakaError('invalid-input', `a poll has ${minVoters} to ${maxVoters} voters, not ${size}`);
    }
    const secrets = typeof voters === 'number' ? Array.from({ length: size }, () => randomHex(32)) : voters;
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
    const [id, commissions] = [opening.id(), opening.commissions()];
    opening.free();
    try {
      if (id !== plan.id)
        throw new OstrakaError(
          'invalid-input',
          'the plan was altered, or is for another organiser or network',
        );
      for (const [done, commission] of commissions.entries()) {
        onProgress?.(done, commissions.length);
        await this.#log(commission);
      }
    } finally {
      for (const commission of commissions) commission.free();
    }
  }

  /** Brings the deadline forward to now. The poll closes once the mix has drained. */
  async close(poll: string): Promise<void> {
    const commission = Commission.end(this.#relays.view, this.#secret, poll);
    await this.#log(commission).finally(() => commission.free());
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
    const commission = Commission.draw(view, this.#secret, fragment);
    await this.#log(commission).finally(() => commission.free());
    return new Draw(this.#relays, fragment);
  }

  async #log(commission: Commission): Promise<void> {
    const deadline = Date.now() + ORDER_MILLIS;
    let failure: OstrakaError | undefined;
    const submissions = { next: 0 };
    while (Date.now() < deadline) {
      try {
        if (Date.now() >= submissions.next) {
          commission.submit();
          await this.#relays.run(commission, submissions);
          submissions.next = Date.now() + RESUBMIT_PERIODS * this.#relays.info.period;
        }
        commission.look();
        await this.#relays.run(commission);
        if (commission.isLogged()) return;
        failure = undefined;
      } catch (error) {
        // Relays that are a block behind may refuse what builds on the last order, so ask twice.
        const again = isTransient(error) || (!failure && hasCode(error, 'refused', 'no-poll'));
        if (!again) throw error;
        failure = error as OstrakaError;
      }
      await sleep(this.#relays.info.period / (failure ? 1 : LOOKS_PER_PERIOD), this.#relays.signal);
    }
    throw failure ?? new OstrakaError('timeout', 'the relays have not logged the order; try again');
  }
}
