import type { Form } from 'ostraka';
import { expect, test } from 'vitest';
import { requestOf } from './draft.ts';
import { draftOf } from './replan.ts';

test('a planned poll becomes a draft that asks the same', () => {
  const options = ['Ash', 'Birch', 'Cedar'];
  const form: Form = {
    title: 'Garden',
    description: 'For the spring',
    questions: [
      {
        prompt: 'A',
        kind: { type: 'yesNo' },
        rule: { needs: 'atLeast', share: [2, 3], abstentions: 'ignored' },
      },
      {
        prompt: 'B',
        kind: { type: 'yesNo' },
        rule: { needs: 'moreThan', share: [3, 5], abstentions: 'against' },
      },
      {
        prompt: 'C',
        kind: { type: 'upTo', options, max: 3, seats: 2 },
        statements: ['', 'Bark', ''],
        shuffle: true,
      },
      { prompt: 'D', kind: { type: 'ranked', options, seats: 2, method: 'schulze', ties: true } },
      { prompt: 'E', kind: { type: 'text', maxBytes: 77 } },
    ],
  };
  const [opensAt, closesAt] = [Date.UTC(2200, 0, 1, 9, 30), Date.UTC(2200, 6, 1, 18)];
  const draft = draftOf({ form: { ...form, quorum: 4 }, opensAt, closesAt, register: undefined }, '', 9);
  expect(requestOf(draft)).toEqual({ form, quorum: '4', opensAt, closesAt, convener: '' });
  expect(draft).toMatchObject({ byName: false, voters: '9', register: '' });
});
