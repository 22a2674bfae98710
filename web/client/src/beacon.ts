/**
 * The beacon over HTTP, as `ostraka/beacon`. It needs only `fetch` and WebAssembly, so it also runs in
 * edge runtimes. Every round that it returns has been verified here against the network id.
 */
import { Backoff } from './backoff.ts';
import { events } from './beacon-stream.ts';
import { type BeaconRound, load, type NetworkInfo, NetworkView } from './core.ts';
import { hasCode, isTransient, OstrakaError } from './errors.ts';
import { fetchText, fieldsOf, unreachable } from './http.ts';
import { fromHex, sleep } from './util.ts';

export { load } from './core.ts';
export { OstrakaError } from './errors.ts';

const FIRST_RETRY_MILLIS = 250;
const MAX_RETRY_MILLIS = 4_000;

export interface VerifiedRound extends BeaconRound {
  /** In hex. {@link Beacon.verify} checks it again, anywhere. */
  proof: string;
}

export interface BeaconOptions {
  /** Where the `beacon/` routes of a relay are served. Several are tried in turn. */
  url: string | URL | (string | URL)[];
  /** The network id. Without it, the first server to answer chooses the network. */
  network?: string | undefined;
}

export interface WatchOptions {
  /** The first round to give, past or future. By default the latest. */
  from?: number | undefined;
  /** Ends the watch. */
  signal?: AbortSignal | undefined;
  /** Told of each stall, lost connection and false round that the watch goes on after. */
  onTrouble?: (error: OstrakaError) => void;
}

/** Fetches the network's genesis from the first server that has the right one. */
export async function openBeacon({ url, network }: BeaconOptions): Promise<Beacon> {
  const bases = [url].flat().map(baseOf);
  await load();
  return firstOf(bases, async (base) => {
    const address = new URL('info', base);
    const { status, text } = await fetchText(address);
    const { genesis } = fieldsOf(text);
    if (typeof genesis !== 'string') throw unreachable(address, `it is no beacon (status ${status})`);
    return new Beacon(genesis, network, bases);
  });
}

/** One network's beacon. */
export class Beacon {
  readonly network: string;
  /** In hex. With it, `new Beacon(genesis, network)` verifies rounds offline. */
  readonly genesis: string;
  /** The least time between two rounds, in milliseconds. */
  readonly period: number;
  readonly #view: NetworkView;
  readonly #info: NetworkInfo;
  readonly #bases: URL[];

  /** Needs {@link load} to have finished. */
  constructor(genesis: string, network?: string, bases: URL[] = []) {
    if (!/^([0-9a-f]{2})+$/.test(genesis)) throw new OstrakaError('malformed', 'the genesis is not in hex');
    this.#view = new NetworkView(fromHex(genesis), network);
    this.#info = this.#view.info();
    [this.network, this.genesis, this.period, this.#bases] = [
      this.#info.id,
      genesis,
      this.#info.period,
      bases,
    ];
  }

  /** Checks a round as the HTTP routes give it. Throws `false-answer` or `malformed` if any part is wrong. */
  verify(served: unknown): VerifiedRound {
    const claims: Record<string, unknown> = { ...(served as object) };
    if (typeof claims.proof !== 'string') throw new OstrakaError('malformed', 'the round has no proof');
    const round = this.#view.verifyRound(claims.proof);
    const fields = ['round', 'randomness', 'time'] as const;
    const wrong = fields.find((field) => field in claims && claims[field] !== round[field]);
    if (wrong) throw new OstrakaError('false-answer', `the ${wrong} is not the one that the proof gives`);
    return { ...round, proof: claims.proof };
  }

  /** Throws `no-round` for a future round, and `stale` if the latest is too old to be the latest. */
  async get(round?: number): Promise<VerifiedRound> {
    checkNumber(round);
    return firstOf(this.#bases, async (base) => {
      const address = new URL(String(round ?? 'latest'), base);
      const { status, text } = await fetchText(address);
      const fields = fieldsOf(text);
      if (status === 404 && typeof fields.latest === 'number') {
        throw new OstrakaError(
          'no-round',
          `round ${round} does not exist yet; the latest is ${fields.latest}`,
        );
      }
      if (status !== 200) throw unreachable(address, `status ${status}`);
      const found = this.verify(fields);
      if (round === undefined) return this.#current(found);
      if (found.round === round) return found;
      throw new OstrakaError(
        'false-answer',
        `asked for round ${round}, the server sent round ${found.round}`,
      );
    });
  }

  /**
   * Every round in order, with no gap and no repeat, until the signal aborts. It reconnects by itself.
   * A server that sends a false round is dropped, and the watch throws when none is left.
   */
  async *watch({ from, signal, onTrouble }: WatchOptions = {}): AsyncGenerator<VerifiedRound> {
    checkNumber(from);
    const bases = [...this.#bases];
    const backoff = new Backoff(FIRST_RETRY_MILLIS, MAX_RETRY_MILLIS);
    let next = from;
    for (let base = bases.shift(); !signal?.aborted; base = bases.shift()) {
      if (!base) throw noServer();
      try {
        const address = new URL(next ? `stream?from=${next}` : 'stream', base);
        for await (const data of events(address, this.#info.freshness, signal)) {
          const round = this.verify(fieldsOf(data));
          // A round that is no news is a sign of life only if it is current.
          if (next === undefined || round.round < next) this.#current(round);
          next ??= round.round;
          // A stream reaches back only so far.
          for (; next <= round.round && !signal?.aborted; next++) {
            yield next === round.round ? round : await this.get(next);
            backoff.reset();
          }
        }
      } catch (error) {
        const isFalse = hasCode(error, 'false-answer', 'malformed');
        if (!(isTransient(error) || hasCode(error, 'no-round')) || (isFalse && bases.length === 0))
          throw error;
        if (!isFalse) bases.push(base);
        onTrouble?.(error);
        await sleep(backoff.double(), signal);
      }
    }
  }

  /** Frees the WASM memory. */
  close(): void {
    this.#view.free();
  }

  #current(round: VerifiedRound): VerifiedRound {
    const age = Date.now() - round.time;
    if (age <= this.#info.freshness) return round;
    const since = `the latest round, ${round.round}, is ${Math.round(age / 1_000)} s old`;
    throw new OstrakaError(
      'stale',
      `${since}: the beacon has stalled, the server lags, or this clock is wrong`,
    );
  }
}

function baseOf(url: string | URL): URL {
  const base = URL.canParse(url) ? new URL(url) : undefined;
  if (!base || !/^https?:$/.test(base.protocol)) {
    throw new OstrakaError('invalid-input', "the beacon's address must begin with https:// or http://");
  }
  return new URL(`${base.origin}${base.pathname.replace(/\/?(\/beacon\/?)?$/, '')}/beacon/`);
}

function checkNumber(round: number | undefined): void {
  if (round !== undefined && !(Number.isSafeInteger(round) && round >= 1)) {
    throw new OstrakaError('invalid-input', 'a round is a whole number from 1 on');
  }
}

function noServer(): OstrakaError {
  return new OstrakaError('invalid-input', 'this beacon has no address to fetch rounds from');
}

/** If all fail, what a server said comes before a server that said nothing. */
async function firstOf<T>(bases: URL[], ask: (base: URL) => Promise<T>): Promise<T> {
  const failures: unknown[] = [];
  for (const base of bases) {
    try {
      return await ask(base);
    } catch (error) {
      failures.push(error);
    }
  }
  throw failures.find((error) => !hasCode(error, 'unreachable')) ?? failures[0] ?? noServer();
}
