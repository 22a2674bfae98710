import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { TokenBucket } from './token-bucket.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a bucket gives its burst, then its rate, and a refusal costs nothing', () => {
  const bucket = new TokenBucket({ burst: 2, perSecond: 1 });
  expect([1, 2, 3, 4].map(() => bucket.take())).toEqual([true, true, false, false]);
  vi.advanceTimersByTime(1_000);
  expect([1, 2].map(() => bucket.take())).toEqual([true, false]);
  expect(bucket.spend(3)).toBe(3_000);
});

test('empty messages cost the overhead', () => {
  const bucket = new TokenBucket({ burst: 8, perSecond: 4, overhead: 4 });
  expect([1, 2, 3, 4].map(() => bucket.spend(0))).toEqual([0, 0, 1_000, 2_000]);
});
