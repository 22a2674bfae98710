import { type BeaconRound, type RelayInfo, RoundFetch } from './core.ts';
import { hasCode, OstrakaError } from './errors.ts';
import type { RelayLink } from './relay-link.ts';
import type { Relays } from './relays.ts';
import { sleep } from './util.ts';

/** The least time between a request that failed and the next. */
const RETRY_MILLIS = 250;
const AFTER_LIE_MILLIS = 1_000;
/** Once rounds arrive this much later than they can, the rest of the backlog is skipped. */
const BACKLOG_MILLIS = 3_000;
/** No round is too old for this clock, so that a stalled beacon still shows where it stopped. */
const ANY_AGE = 0;

export interface Arrival extends BeaconRound {
  /** The relay that served it. */
  from: number;
  /**
   * Its arrival by this device's clock, minus its block's time, in milliseconds. Absent for a round that
   * was not waited for.
   */
  delay: number | undefined;
}

export interface FalseProofs {
  count: number;
  /** The last round asked for that was answered falsely, unless that was "the latest". */
  round: number | undefined;
  cause: string;
}

/** Asks one relay for each round in turn, and verifies every answer. */
export class RelayWatch {
  readonly relay: RelayInfo;
  last: Arrival | undefined;
  falseProofs: FalseProofs | undefined;
  readonly #relays: Relays;
  /** Nothing, for the latest. */
  #wanted: number | undefined;
  #leastAge = 0;

  constructor(relays: Relays, relay: RelayInfo) {
    this.#relays = relays;
    this.relay = relay;
  }

  /** `newest` gives the highest round that any relay has proved. */
  async run(
    onRound: (round: Arrival) => void,
    newest: () => number | undefined,
    signal: AbortSignal,
  ): Promise<void> {
    while (!signal.aborted) {
      const [link, asked] = [this.#relays.link(this.relay.id), performance.now()];
      try {
        if (!link) throw new OstrakaError('unreachable', 'the relay is not connected');
        onRound(await this.#next(link));
      } catch (error) {
        if (!(error instanceof OstrakaError)) throw error;
        const isLie = hasCode(error, 'false-answer', 'malformed');
        if (isLie) {
          const count = (this.falseProofs?.count ?? 0) + 1;
          this.falseProofs = { count, round: this.#wanted, cause: error.message };
        }
        if (!hasCode(error, 'no-round')) this.#wanted = isLie ? newest() : undefined;
        await sleep(Math.max(0, asked + (isLie ? AFTER_LIE_MILLIS : RETRY_MILLIS) - performance.now()));
      }
    }
  }

  async #next(link: RelayLink): Promise<Arrival> {
    const fetch = new RoundFetch(this.#wanted);
    try {
      const answer = await link.ask(fetch.request() ?? new Uint8Array());
      const arrived = Date.now();
      fetch.accept(this.#relays.view, this.relay.id, ANY_AGE, answer);
      const round = fetch.round();
      const age = arrived - round.time;
      const wasAwaited = this.#wanted !== undefined && this.last?.round === round.round - 1;
      this.#leastAge = wasAwaited ? Math.min(this.#leastAge, age) : age;
      this.#wanted = age - this.#leastAge > BACKLOG_MILLIS ? undefined : round.round + 1;
      const isRepeat = this.last?.round === round.round;
      const delay = wasAwaited ? age : isRepeat ? this.last?.delay : undefined;
      this.last = { ...round, from: this.relay.id, delay };
      return this.last;
    } finally {
      fetch.free();
    }
  }
}
