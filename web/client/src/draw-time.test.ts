import { beforeAll, expect, test } from 'vitest';
import { load } from './core.ts';
import { type DrawTime, roundFor } from './draw-time.ts';

beforeAll(() => load());

const TIME = 1_000_000;
const plan = (when: DrawTime, clock = TIME + 500) =>
  roundFor(when, { round: 100, time: TIME }, { period: 1_000, freshness: 17_000 }, clock);

test('the round is never sooner than asked, or than it can be logged', () => {
  expect(plan({ delay: 60_000 })).toBe(161);
  expect(plan({ at: TIME + 60_000 })).toBe(160);
  expect(plan({ delay: 0 })).toBe(108);
  expect(plan({ round: 108 })).toBe(108);
  expect(() => plan({ round: 107 })).toThrow('choose 108 or later');
});

test('a wrong clock moves a delay by seconds at most', () => {
  expect([0, 1e12].map((clock) => plan({ delay: 60_000 }, clock))).toEqual([160, 177]);
});

test('a time in the past or too far ahead is refused', () => {
  for (const when of [{ at: TIME }, { delay: -1 }, { delay: Number.NaN }]) {
    expect(() => plan(when)).toThrow('in the future');
  }
  expect(() => plan({ delay: 367 * 86_400_000 })).toThrow('within 366 days');
});
