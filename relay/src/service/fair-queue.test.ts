import { expect, test } from 'vitest';
import { FairQueue } from './fair-queue.ts';

const burn = (millis: number) => {
  for (const end = performance.now() + millis; performance.now() < end; );
};

test('an origin has a limit of its own, and gets its places back', () => {
  const queue = new FairQueue(() => 2);
  expect(['a', 'a', 'a', 'b'].map((origin) => queue.enter(origin))).toEqual([true, true, false, true]);
  queue.leave('a');
  expect(queue.enter('a')).toBe(true);
});

test('a quiet origin goes ahead of a backlog, and a failed task spoils no other', async () => {
  const [queue, order] = [new FairQueue(() => 1), [] as string[]];
  const ask = (origin: string) =>
    queue.run(origin, () => {
      burn(6);
      if (order.push(origin) === 5) throw new Error('malformed');
    });
  for (const origin of ['flood', 'phone']) queue.enter(origin);
  const results = await Promise.allSettled([...Array(30).fill('flood'), 'phone'].map(ask));
  expect(order.indexOf('phone')).toBeLessThan(3);
  expect(results.filter(({ status }) => status === 'rejected')).toHaveLength(1);
});
