import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { JOB_WORKER } from '../layout.ts';

/** The core runs one job at a time for each of: new transactions, proposals, the mix, tallies, motions' direct counts, the beacon, a handover and old rounds. */
const THREADS = 8;
/** A thread holds some 15 MB, and all that its largest job took. */
const IDLE_MILLIS = 20_000;
/** After a job of this size a thread ends at once, since small jobs would keep it and its memory for good. */
const LARGE_BYTES = 4 << 20;

/** Runs jobs off the thread that keeps consensus. Threads start when needed, and end when they have not been for a while. */
export class Workers {
  readonly #all = new Set<Worker>();
  readonly #idle: { worker: Worker; ending: NodeJS.Timeout }[] = [];
  readonly #waiting: ((worker: Worker) => void)[] = [];

  /** Takes the buffer of `work` away. Rejects if the thread dies. */
  async run(work: Uint8Array): Promise<Uint8Array> {
    const worker =
      this.#wake() ?? this.#spawn() ?? (await new Promise<Worker>((take) => this.#waiting.push(take)));
    const isLarge = work.length > LARGE_BYTES;
    worker.postMessage(work, [work.buffer as ArrayBuffer]);
    const [finding] = await once(worker, 'message');
    if (isLarge && this.#waiting.length === 0) {
      this.#end(worker);
      return finding;
    }
    const next = this.#waiting.shift();
    if (next) next(worker);
    else this.#idle.push({ worker, ending: setTimeout(() => this.#endLongestIdle(), IDLE_MILLIS).unref() });
    return finding;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#all].map((worker) => worker.terminate()));
  }

  #wake(): Worker | undefined {
    const idle = this.#idle.pop();
    clearTimeout(idle?.ending);
    return idle?.worker;
  }

  #endLongestIdle(): void {
    const worker = this.#idle.shift()?.worker;
    if (worker) this.#end(worker);
  }

  #end(worker: Worker): void {
    if (this.#all.delete(worker)) void worker.terminate();
  }

  #spawn(): Worker | undefined {
    if (this.#all.size >= THREADS) return undefined;
    const worker = new Worker(JOB_WORKER);
    this.#all.add(worker);
    return worker;
  }
}
