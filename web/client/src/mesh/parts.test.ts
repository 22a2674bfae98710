import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { sleep } from '../util.ts';
import { Turns } from './pacing.ts';
import { Pulse } from './pulse.ts';
import { Rush } from './rush.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a silent far end is pinged and then given up, but not for time that we were frozen', () => {
  const [ping, giveUp] = [vi.fn(), vi.fn()];
  const pulse = new Pulse(ping, giveUp);
  vi.setSystemTime(Date.now() + 60_000);
  vi.advanceTimersByTime(14_000);
  expect(ping).toHaveBeenCalled();
  pulse.heard();
  vi.advanceTimersByTime(14_000);
  expect(giveUp).not.toHaveBeenCalled();
  vi.advanceTimersByTime(2_000);
  expect(giveUp).toHaveBeenCalled();
});

test('a slow job gives up its turn once', async () => {
  const turns = new Turns({ atOnce: 1, turnMillis: () => 100 });
  const job = vi.fn(() => sleep(150));
  for (let count = 0; count < 4; count++) void turns.run(job);
  await vi.advanceTimersByTimeAsync(190);
  expect(job).toHaveBeenCalledTimes(2);
});

test('waits grow with slow dials, within a bound, and a seat that comes again prolongs nothing', async () => {
  const [rush, over] = [new Rush(3, 20_000), vi.fn()];
  expect(rush.patience(2_000)).toBe(2_000);
  rush.dialled(Date.now() - 4_000);
  expect(rush.patience(2_000)).toBe(8_000);
  rush.dialled(Date.now() - 60_000);
  expect(rush.patience(2_000)).toBe(20_000);
  void rush.over(new AbortController().signal).then(over);
  for (const millis of [15_000, 15_000]) {
    rush.meet(1);
    expect(over).not.toHaveBeenCalled();
    await vi.advanceTimersByTimeAsync(millis);
  }
  expect(over).toHaveBeenCalled();
});
