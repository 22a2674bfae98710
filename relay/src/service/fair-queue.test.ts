import { expect, test } from 'vitest';
import { FairQueue, originOf } from './fair-queue.ts';

const burn = (millis: number) => {
  for (const end = performance.now() + millis; performance.now() < end; );
};

test.each([
  ['/ip4/192.0.2.7/tcp/1/ws', '192.0.2.7'],
  ['/ip6/::ffff:192.0.2.7/tcp/1/ws', '192.0.2.7'],
  ['/ip6/2001:DB8:0:1:a:b:c:d/tcp/1/ws', '2001:db8:0:1'],
  ['/ip6/2001:db8::9/tcp/1/ws', '2001:db8:0:0'],
  ['/ip6/::1/tcp/1/ws', '127.0.0.1'],
])('%s comes from %s', (address, origin) => expect(originOf(address)).toBe(origin));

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
