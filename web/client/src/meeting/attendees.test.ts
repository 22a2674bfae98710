import { expect, test } from 'vitest';
import { attendeesOf } from './attendees.ts';

const [early, middle, late] = [{ from: 1, until: 5 }, { from: 6, until: 7 }, { from: 8 }];
const replaced = [
  { isListed: false, stays: [early] },
  { isListed: true, stays: [] },
  { isListed: false, stays: [middle] },
  { isListed: true, stays: [late] },
];

test('a member whose link was replaced has come once', () => {
  expect(attendeesOf(replaced, ['Ash', 'Oak', 'Ash', 'Ash'])).toEqual([
    { member: 3, stays: [early, middle, late] },
  ]);
});

test('those without names, and namesakes, stay apart', () => {
  expect(attendeesOf(replaced, [])).toHaveLength(3);
  const pair = (isListed: boolean, from: number) =>
    attendeesOf(
      [
        { isListed, stays: [early] },
        { isListed: true, stays: [{ from }] },
      ],
      ['Ash', 'Ash'],
    );
  expect(pair(true, 8)).toHaveLength(2);
  expect(pair(false, 3)).toHaveLength(2);
});
