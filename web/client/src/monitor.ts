/** The beacon as it runs, and how each relay serves it. All that it keeps is bounded. */
import { type Arrival, type FalseProofs, RelayWatch } from './relay-watch.ts';
import type { Relays } from './relays.ts';
import { tell } from './util.ts';

const KEPT_ROUNDS = 120;
/** With two periods, this is longer than it takes to replace a silent leader. */
const STALL_MILLIS = 8_000;
/** With one period, how far a relay may trail the others. */
const LAG_MILLIS = 3_000;
const CONNECTING_MILLIS = 3_000;
/** Rounds that arrive within this time are reported together. */
const GATHER_MILLIS = 50;
const HEARTBEAT_MILLIS = 1_000;

export interface RelayHealth {
  id: number;
  name: string;
  /** A client connects to only some relays of a large network. The rest are `unwatched`. */
  state: 'connecting' | 'up' | 'behind' | 'down' | 'unwatched';
  /** The last round that it proved, and that round's delay. */
  round: number | undefined;
  delay: number | undefined;
  /** Once it has served any. They are never forgotten. */
  falseProofs: FalseProofs | undefined;
}

export interface BeaconState {
  /** The last 120 verified rounds, newest first, each as it first arrived. */
  rounds: Arrival[];
  relays: RelayHealth[];
  /** Milliseconds since the last new round, or since the start. It does not depend on the clock being right. */
  silence: number;
  stalled: boolean;
  /** Two relays proved different values for one round, which takes more corrupt relays than are tolerated. */
  conflict: { round: number; relays: [number, number] } | undefined;
}

export class Monitor {
  readonly #relays: Relays;
  readonly #listener: (state: BeaconState) => void;
  readonly #watches = new Map<number, { watch: RelayWatch; ending: AbortController }>();
  readonly #stopping = new AbortController();
  readonly #startedAt = performance.now();
  #rounds: Arrival[] = [];
  #conflict: BeaconState['conflict'];
  #heardAt = this.#startedAt;
  #reportAt = Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(relays: Relays, listener: (state: BeaconState) => void) {
    relays.signal.throwIfAborted();
    this.#relays = relays;
    this.#listener = listener;
    relays.signal.addEventListener('abort', this.stop);
    this.#reportWithin(0);
    this.#watchCommittee();
  }

  #watchCommittee(): void {
    this.#relays.follow();
    const { relays } = this.#relays.info;
    for (const [id, { ending }] of this.#watches) {
      if (!relays.some((relay) => relay.id === id) && this.#watches.delete(id)) ending.abort();
    }
    const newest = (): number | undefined => this.#rounds[0]?.round;
    for (const relay of relays.filter(({ id }) => !this.#watches.has(id))) {
      const [watch, ending] = [new RelayWatch(this.#relays, relay), new AbortController()];
      this.#watches.set(relay.id, { watch, ending });
      void watch.run(
        (round) => this.#note(round),
        newest,
        AbortSignal.any([this.#stopping.signal, ending.signal]),
      );
    }
  }

  readonly stop = (): void => {
    this.#relays.signal.removeEventListener('abort', this.stop);
    this.#stopping.abort();
    clearTimeout(this.#timer);
  };

  #note(arrival: Arrival): void {
    const known = this.#rounds.find(({ round }) => round === arrival.round);
    if (known && known.randomness !== arrival.randomness) {
      this.#conflict ??= { round: known.round, relays: [known.from, arrival.from] };
    }
    if (arrival.round > (this.#rounds[0]?.round ?? 0)) {
      this.#rounds = [arrival, ...this.#rounds.slice(0, KEPT_ROUNDS - 1)];
      this.#heardAt = performance.now();
    }
    this.#reportWithin(GATHER_MILLIS);
  }

  #reportWithin(millis: number): void {
    if (this.#stopping.signal.aborted || this.#reportAt <= performance.now() + millis) return;
    this.#reportAt = performance.now() + millis;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#reportAt = Infinity;
      this.#reportWithin(HEARTBEAT_MILLIS);
      this.#watchCommittee();
      tell([this.#listener], this.#state());
    }, millis);
  }

  #state(): BeaconState {
    const silence = Math.round(performance.now() - this.#heardAt);
    return {
      rounds: this.#rounds,
      relays: [...this.#watches.values()].map(({ watch }) => ({
        id: watch.relay.id,
        name: watch.relay.name,
        state: this.#stateOf(watch),
        round: watch.last?.round,
        delay: watch.last?.delay,
        falseProofs: watch.falseProofs,
      })),
      silence,
      stalled: silence > 2 * this.#relays.info.period + STALL_MILLIS,
      conflict: this.#conflict,
    };
  }

  #stateOf({ relay, last }: RelayWatch): RelayHealth['state'] {
    const isLinked = this.#relays.link(relay.id) !== undefined;
    if (!this.#relays.isChosen(relay.id)) return 'unwatched';
    if (!last && performance.now() - this.#startedAt < CONNECTING_MILLIS) return 'connecting';
    if (!isLinked) return 'down';
    const lag = (this.#rounds[0]?.time ?? 0) - (last?.time ?? 0);
    return lag > this.#relays.info.period + LAG_MILLIS ? 'behind' : 'up';
  }
}
