import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { JOB_WORKER } from '../layout.ts';

/** The core runs one job at a time for each of: new transactions, proposals, the mix, tallies, the beacon, a handover and old rounds. */
const THREADS = 7;

/** Runs jobs off the thread that keeps consensus. Threads start when first needed. */
export class Workers {
  readonly #all: Worker[] = [];
  readonly #idle: Worker[] = [];
  readonly #waiting: ((worker: Worker) => void)[] = [];

  /** Rejects if the thread dies. */
  async run(work: Uint8Array): Promise<Uint8Array> {
    const worker =
      this.#idle.pop() ?? this.#spawn() ?? (await new Promise<Worker>((take) => this.#waiting.push(take)));
    worker.postMessage(work);
    const [finding] = await once(worker, 'message');
    const next = this.#waiting.shift();
    if (next) next(worker);
    else this.#idle.push(worker);
    return finding;
  }

  async close(): Promise<void> {
    await Promise.all(this.#all.map((worker) => worker.terminate()));
  }

  #spawn(): Worker | undefined {
    if (this.#all.length >= THREADS) return undefined;
    const worker = new Worker(JOB_WORKER);
    this.#all.push(worker);
    return worker;
  }
}
