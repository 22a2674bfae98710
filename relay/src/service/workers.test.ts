import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { Workers } from './workers.ts';

const threads = vi.hoisted(() => [] as { isEnded: boolean }[]);

vi.mock('node:worker_threads', () => ({
  Worker: class extends EventEmitter {
    isEnded = false;
    number = threads.push(this);
    postMessage() {
      setImmediate(() => this.emit('message', this.number));
    }
    async terminate() {
      this.isEnded = true;
    }
  },
}));

test('a thread serves small jobs again and again, and ends after a large one', async () => {
  const [workers, served] = [new Workers(), [] as unknown[]];
  for (const bytes of [1, 1, 5 << 20, 1]) served.push(await workers.run(new Uint8Array(bytes)));
  expect(served).toEqual([1, 1, 1, 2]);
  expect(threads.map((thread) => thread.isEnded)).toEqual([true, false]);
  await workers.close();
});
