import { expect, test } from 'vitest';
import { lockOrganiserFile, type OrganiserData, unlockOrganiserFile } from './organiser-file.ts';

const WORDS = 'érable frêne chêne orme';
const vote = { kind: 'poll' as const, id: 'ab', title: 'Hedge', voters: 2, createdAt: 1, opened: true };
const DATA: OrganiserData = { link: 'https://vote.example.org/#secret', votes: [vote], draws: [] };
const lock = async (data: unknown) => (await lockOrganiserFile(data as OrganiserData, WORDS)).bytes();

test('it opens with the passphrase, however that is composed, and shows nothing without', async () => {
  const file = await lock(DATA);
  expect(await unlockOrganiserFile(file, `${WORDS.normalize('NFD')} `)).toEqual(DATA);
  expect(Buffer.from(file).includes('Hedge')).toBe(false);
  expect(await lock(DATA)).not.toEqual(file);
  await expect(unlockOrganiserFile(file, `${WORDS}s`)).rejects.toThrow('passphrase is wrong');
  await expect(lockOrganiserFile(DATA, 'short')).rejects.toThrow('at least 12');
});

test('a change to any part is refused with its cause', async () => {
  const file = await lock(DATA);
  const parts = {
    0: 'not an organiser',
    18: 'newer',
    19: 'damaged',
    40: 'damaged',
    50: 'damaged',
    [-1]: 'damaged',
  };
  for (const [at, cause] of Object.entries(parts)) {
    await expect(unlockOrganiserFile(file.with(+at, file.at(+at) ^ 2), WORDS)).rejects.toThrow(cause);
  }
  await expect(unlockOrganiserFile(file.subarray(0, 30), WORDS)).rejects.toThrow('not an organiser');
  for (const odd of [null, { ...DATA, votes: [{ ...vote, title: {} }] }, { ...DATA, draws: 3 }]) {
    await expect(unlockOrganiserFile(await lock(odd), WORDS)).rejects.toThrow('does not hold');
  }
});

const plan = { id: vote.id, network: 'cd', form: {}, secrets: ['ef'] };
const withPlan = (change: object) => ({ roll: { plan: { ...plan, ...change }, names: [] } });

const MID_CHANGE = {
  secrets: [''],
  keys: ['aa'],
  makers: ['mailer'],
  safeguards: { convener: '', mailer: { key: 'bb', relay: 0, vouch: 'cc' } },
  revisions: ['01'],
  pending: {
    entrants: [{ id: '02', name: 'Ash', email: '', secret: 'dd' }],
    leaver: { at: 0, key: 'aa', secret: '' },
  },
};

test('a vote with its plan opens, also in the middle of a change', async () => {
  const data = {
    ...DATA,
    votes: [
      { ...vote, ...withPlan({}) },
      { ...vote, ...withPlan(MID_CHANGE) },
    ],
  };
  expect(await unlockOrganiserFile(await lock(data), WORDS)).toEqual(data);
});

test.each([
  ['a time that is no date', { createdAt: Number.MAX_SAFE_INTEGER }],
  ['a register that is no id', { register: 7 }],
  ['a plan with no network', withPlan({ network: undefined })],
  ['a plan of another kind', { ...withPlan({}), kind: 'meeting' }],
  ['keys that are no texts', withPlan({ keys: [7] })],
  ['a change with no people', withPlan({ pending: {} })],
  ['a deeply nested form', withPlan({ form: JSON.parse('['.repeat(99) + ']'.repeat(99)) })],
])('a vote with %s is refused', async (_, change) => {
  const file = await lock({ ...DATA, votes: [{ ...vote, ...change }] });
  await expect(unlockOrganiserFile(file, WORDS)).rejects.toThrow('does not hold');
});
