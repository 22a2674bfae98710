import type { RoomStatus } from 'ostraka';
import { expect, test } from 'vitest';
import { stageAt } from './stage.ts';

const pending = (type: string, closesAt: number) =>
  ({
    agenda: [
      {
        business: { type },
        fate: 'pending',
        seats: [0, 1, 2, 3],
        putAt: 0,
        closesAt,
        lapsesAt: closesAt + 30_000,
      },
    ],
  }) as RoomStatus;

const stages = (status: RoomStatus, ...seconds: number[]) =>
  seconds.map((at) => stageAt(status, 1_000 * at)[0]);

test('the clock alone takes every wait to a stage that offers a way forward', () => {
  expect(stages(pending('motion', 60_000), 59, 60, 80, 90)).toEqual([
    'voting',
    'counting',
    'slow',
    'overdue',
  ]);
  expect(stages(pending('lot', 0), -1, 30)).toEqual(['counting', 'overdue']);
  expect(stages(pending('seating', 0), 1, 3_600)).toEqual(['seating', 'stalled']);
});
