/** Feeds a record to this thread's auditor and to its helpers. */
import { Auditor, type AuditStep } from '../core.ts';
import { OstrakaError } from '../errors.ts';
import { sleep } from '../util.ts';
import { Helpers } from './helpers.ts';
import { offer, type Refusal } from './share.ts';

export const MAX_THREADS = 16;
/** Each thread holds the ballots in memory. */
const USUAL_THREADS = 4;
/** A smaller record is checked by the time that a thread has started. */
const WORTH_SHARING_BYTES = 1 << 20;
/** How many slices a helper may be ahead or behind. Each has its own part of the record to be slow on. */
const SLACK = 256;
/** A pause before each tiny slice would take longer than reading it. */
const PAUSE_BYTES = 16 << 10;

export interface VerifyOptions {
  /** Anyone can found a network. Without its id, compare the result's `network` with one that you trust. */
  network?: string | undefined;
  /** Told the step under way, and how many bytes have been read. */
  onProgress?: (step: AuditStep, bytes: number) => void;
  signal?: AbortSignal;
  /** How many verify a poll's record, this one included. By default one for each core, up to 4, from 1 MiB on. */
  threads?: number | undefined;
}

/** The auditor that has read the record, once every thread has passed it. */
export async function audit(slices: AsyncIterable<Uint8Array>, options: VerifyOptions): Promise<Auditor> {
  const { network, threads, signal } = options;
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS))
    throw new OstrakaError('invalid-input', `the number of threads must be from 1 to ${MAX_THREADS}`);
  const start: Uint8Array[] = [];
  let bytes = 0;
  let reading = undefined as Reading | undefined;
  const begin = async (count: number): Promise<Reading> => {
    reading = new Reading(await Helpers.start(count - 1, network), options);
    for (const slice of start) await reading.push(slice);
    return reading;
  };
  const abort = (): void => reading?.helpers.stop(signal?.reason);
  signal?.addEventListener('abort', abort);
  try {
    for await (const slice of slices) {
      signal?.throwIfAborted();
      if (reading) {
        await reading.push(slice);
        continue;
      }
      start.push(new Uint8Array(slice));
      bytes += slice.length;
      if (threads !== undefined || bytes >= WORTH_SHARING_BYTES)
        await begin(threads ?? Math.min(USUAL_THREADS, globalThis.navigator?.hardwareConcurrency ?? 1));
    }
    return await (reading ?? (await begin(1))).end();
  } catch (error) {
    // After a trap, freeing would throw and hide it.
    if (!(error instanceof WebAssembly.RuntimeError)) reading?.auditor.free();
    throw error;
  } finally {
    signal?.removeEventListener('abort', abort);
    reading?.helpers.stop(new OstrakaError('closed', 'the audit has ended'));
  }
}

class Reading {
  readonly auditor: Auditor;
  readonly helpers: Helpers;
  readonly #options: VerifyOptions;
  /** What the helpers have been given, and we have not read. */
  readonly #ahead: { slice: Uint8Array; refusals: Promise<Refusal[]> }[] = [];
  /** Their answers to the last slices that we have read. */
  readonly #behind: Promise<Refusal[]>[] = [];
  #isDoomed = false;
  #bytes = 0;

  constructor(helpers: Helpers, options: VerifyOptions) {
    this.helpers = helpers;
    this.#options = options;
    try {
      this.auditor = new Auditor(options.network, 0, helpers.count + 1);
    } catch (error) {
      helpers.stop(error);
      throw error;
    }
  }

  async push(view: Uint8Array): Promise<void> {
    // A stream may use its buffer again.
    const slice = new Uint8Array(view);
    const refusals = this.helpers.offer(slice);
    void refusals
      .then((found) => found.length > 0)
      .catch(() => true)
      .then((isBad) => {
        this.#isDoomed ||= isBad;
      });
    this.#ahead.push({ slice, refusals });
    while (this.#ahead.length > (this.helpers.count > 0 && !this.#isDoomed ? SLACK : 0))
      await this.#readOne();
  }

  async end(): Promise<Auditor> {
    while (this.#ahead.length > 0) await this.#readOne();
    refuse((await this.#behind.at(-1)) ?? []);
    this.#options.signal?.throwIfAborted();
    return this.auditor;
  }

  async #readOne(): Promise<void> {
    const next = this.#ahead.shift();
    if (!next) return;
    // Lets an abort, or a helper, be heard.
    if (next.slice.length >= PAUSE_BYTES) await sleep(0);
    this.#options.signal?.throwIfAborted();
    const outcome = offer(this.auditor, next.slice);
    if (typeof outcome !== 'string') return refuse([outcome, ...(await next.refusals)]);
    if (this.#isDoomed) refuse(await next.refusals);
    this.#bytes += next.slice.length;
    this.#options.onProgress?.(outcome, this.#bytes);
    if (this.#behind.push(next.refusals) > SLACK) await this.#behind.shift();
  }
}

function refuse(refusals: Refusal[]): void {
  const [first] = refusals.toSorted((a, b) => a.rank - b.rank);
  if (first) throw new OstrakaError('false-record', first.message);
}
