import { beforeAll, expect, test } from 'vitest';
import { load } from './core.ts';
import {
  addMembers,
  correctMember,
  descendsFrom,
  type Membership,
  membershipOf,
  removeMember,
  replaceMember,
} from './membership.ts';

beforeAll(() => load());

const ROLL = {
  plan: { secrets: ['01', '02'], changes: [] },
  names: ['Ash', 'Birch'],
  emails: ['', 'birch@example.org'],
} as unknown as Membership;

test.each([
  ['ASH', ''],
  ['Ash', 'ash@example.org'],
  ['Birch', ''],
  ['Cedar', 'Birch@example.org'],
])('%s <%s> gets no second link', (name, email) => {
  expect(() => addMembers(ROLL, [{ name, email }])).toThrow('is a member already');
});

test('namesakes with addresses are two members, and a member can be given an address', () => {
  expect(addMembers(ROLL, [{ name: 'Birch', email: 'other@example.org' }]).plan.secrets).toHaveLength(3);
  expect(correctMember(ROLL, 0, { name: 'Ash', email: 'ash@example.org' }).plan.secrets).toEqual([
    '01',
    '02',
  ]);
});

test('two people share an address once the organiser says so, and either can then be changed', () => {
  const cedar = { name: 'Cedar', email: 'birch@example.org' };
  const roll = addMembers(ROLL, [{ ...cedar, sharesAddress: true }]);
  expect(correctMember(roll, 2, { ...cedar, name: 'Cedar Tree' }).names[2]).toBe('Cedar Tree');
  expect(replaceMember(roll, 1).emails).toEqual(['', cedar.email, cedar.email]);
  expect(() => correctMember(roll, 0, { ...cedar, name: 'Ash' })).toThrow('share a mailbox');
  for (const name of ['cedar', ''])
    expect(() => addMembers(roll, [{ ...cedar, name, sharesAddress: true }])).toThrow('is a member already');
});

test('of two lists that were changed apart, neither is the later', () => {
  const here = replaceMember(ROLL, 0);
  const there = replaceMember(replaceMember(ROLL, 1), 1);
  expect([descendsFrom(here, ROLL), descendsFrom(here, here)]).toEqual([true, true]);
  expect([descendsFrom(ROLL, here), descendsFrom(there, here), descendsFrom(here, there)]).not.toContain(
    true,
  );
});

test('a new member gets the door of the others, or none if they have none', () => {
  const [key, door] = ['a'.repeat(64), 'd'.repeat(64)];
  const doorAfter = (secret: string) =>
    replaceMember({ ...ROLL, plan: { ...ROLL.plan, secrets: [secret, secret] } }, 0).plan.secrets[0].slice(
      64,
    );
  expect([doorAfter(key), doorAfter(key + door)]).toEqual(['', door]);
});

test('what needs the mailer, or meets an unfinished change, is refused', () => {
  const plan = {
    ...ROLL.plan,
    secrets: ['01', ''],
    keys: ['a', 'b'],
    makers: ['organiser', 'mailer'],
    mailer: {},
  };
  const [mailed, yew] = [{ ...ROLL, plan } as Membership, { name: 'Yew', email: '' }];
  expect(() => addMembers(mailed, [yew])).toThrow('use organiser.change');
  expect(() => correctMember(mailed, 1, yew)).toThrow('use organiser.change');
  expect(correctMember(mailed, 0, yew)).toMatchObject({
    names: ['Yew', 'Birch'],
    plan: { keys: ['a', 'b'] },
  });
  expect(() => addMembers({ ...ROLL, plan: { ...ROLL.plan, pending: { entrants: [] } } }, [yew])).toThrow(
    'resume',
  );
});

test('a new register names its nameless members, who keep those names', () => {
  expect(membershipOf(ROLL.plan, { names: ['Ash', 'Birch'] }).names).toEqual(['Ash', 'Birch']);
  const roll = addMembers(membershipOf(ROLL.plan, { names: [] }), [{ name: 'Cedar', email: '' }]);
  expect(removeMember(roll, 0).names).toEqual(['Member 2', 'Cedar']);
});
