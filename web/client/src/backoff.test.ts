import { expect, test } from 'vitest';
import { Backoff } from './backoff.ts';

test('the pause doubles up to its limit, and starts afresh', () => {
  const backoff = new Backoff(300, 1_000);
  expect([1, 2, 3, 4].map(() => backoff.double())).toEqual([300, 600, 1_000, 1_000]);
  backoff.reset();
  expect(backoff.millis).toBe(300);
});
