import { expect, test } from 'vitest';
import { motionsOnFloor } from './floor.ts';

const NOW = 10_000_000;
const motion = (id, stage, closesAt = NOW) => ({ id, title: id, stage, closesAt, isBrief: true });
const shown = (...polls) => motionsOnFloor(polls, NOW).map(({ id }) => id);

test('a closed or cancelled motion hides none that is still open', () => {
  expect(shown(motion('a', 'open'), motion('b', 'cancelled'))).toEqual(['a', 'b']);
  expect(shown(motion('a', 'open'), motion('b', 'closed'), motion('c', 'open'))).toEqual(['c', 'a', 'b']);
});

test('nor does a longer poll', () => {
  expect(shown(motion('a', 'open'), { ...motion('b', 'open'), isBrief: false })).toEqual(['a']);
});

test('the last result stays for an hour, or until the next motion', () => {
  expect(shown(motion('a', 'closed', NOW - 1), motion('b', 'cancelled', NOW - 9))).toEqual(['a']);
  expect(shown(motion('a', 'closed'), motion('b', 'open'))).toEqual(['b']);
  expect(shown(motion('a', 'closed', NOW - 3_600_000))).toEqual([]);
});
