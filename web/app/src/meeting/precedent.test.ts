import { expect, test } from 'vitest';
import { precedentOf } from './precedent.ts';

const formOf = (prompt: string, rule = {}) => ({
  title: prompt,
  description: '',
  questions: [{ prompt, kind: { type: 'yesNo' }, rule }],
});
const [FORM, TALLY] = [formOf('Sell the mill?'), { ballots: 5 }];
const byRelays = (isOpened: boolean) => ({ form: FORM, tally: TALLY, poll: { result: { isOpened } } });
const inRoom = (id: string, item: object) => ({
  form: FORM,
  tally: item.result?.tally,
  seats: { room: { id }, item },
});
const COUNTED = { number: 1, result: { tally: TALLY } };

test('a count by the relays could be subtracted from, under any rule, unless it stayed sealed', () => {
  const item = byRelays(true);
  expect(precedentOf([item], formOf('Sell the mill?', { of: 'roll' }), undefined)).toBe(item);
  expect(precedentOf([item], formOf('Keep the mill?'), undefined)).toBeUndefined();
  expect(precedentOf([byRelays(false)], FORM, undefined)).toBeUndefined();
});

test('a room guards its own counts, but not against another room or the relays', () => {
  const item = inRoom('first', COUNTED);
  expect(precedentOf([item], FORM, 'first')).toBeUndefined();
  for (const room of ['second', undefined]) expect(precedentOf([item], FORM, room)).toBe(item);
  expect(precedentOf([inRoom('first', { number: 1 })], FORM, undefined)).toBeUndefined();
});

test('once a room has withheld a repeat, the chair is asked', () => {
  const items = [inRoom('first', COUNTED), inRoom('first', { number: 2, result: { withheldFor: 1 } })];
  expect(precedentOf(items, FORM, 'first')).toBe(items[0]);
});
