import { beforeAll, expect, test } from 'vitest';
import * as core from './core.ts';
import { OstrakaError } from './errors.ts';

const id = (byte: number) => byte.toString(16).padStart(2, '0').repeat(32);

beforeAll(() => core.load());

test.each(['compact', 'linkable', 'fujisaki-suzuki'] as const)(
  '%s ring signatures work through the WASM',
  (scheme) => {
    const keys = [1, 2, 3].map((member) => core.publicKey(id(0), id(member)));
    const issue = new core.RingIssue(scheme, id(0), id(9), keys);
    const messages = [Uint8Array.of(1), Uint8Array.of(2)];
    const signatures = messages.map((message, index) => issue.sign(id(index + 1), message));
    expect(issue.verifyAll(messages, signatures)).toBe(true);
    expect(issue.verifyAll(messages.toReversed(), signatures)).toBe(false);
    expect(issue.verifyAll(messages, signatures.slice(1))).toBe(false);
    expect(issue.verifyAll(messages.slice(0, 1), [signatures[0], new Uint8Array(3)])).toBe(false);
    expect(() => issue.sign(id(4), messages[0])).toThrow(/not in the ring/);
  },
);

test('wrong arguments are errors with a code, and leave the WASM usable', () => {
  const form = (kind: object) => ({ title: 'T', description: '', questions: [{ prompt: 'P', kind }] });
  const huge = Uint8Array.of(1, 0, ...Array(200).fill(255));
  const calls = [
    () => core.checkForm(null),
    () => core.checkForm(form({ type: 'one', options: ['a', 'b'], seats: -1 })),
    () => core.checkForm(form({ type: 'text', maxBytes: 2 ** 40 })),
    () => core.checkForm(form({ type: 'yesNo' }), [{ type: 'ranking', ranks: [[65_535]] }]),
    () => core.decodeLink('%%%'),
    () => core.encodeLink({ role: 'voter', network: 'é', poll: '', secret: '' }),
    () => core.ballotDigest(huge),
    () => new core.NetworkView(huge),
    () => new core.JobRunner().run(huge),
    () => new core.BallotFile('a.blt', new TextEncoder().encode('4294967295 4294967295\n0\n')),
    () => new core.BallotFile('a.csv', new TextEncoder().encode('a,b\n1,2\n')).count('stv', 0, ''),
    () => core.foundNetwork({ local: true, time: 0, descriptors: [] }),
  ];
  for (const call of calls) expect(call, String(call)).toThrow(OstrakaError);
  const link = { role: 'observer', network: id(1), poll: id(2) } as const;
  expect(core.decodeLink(core.encodeLink(link))).toEqual(link);
});

test("a network's period is 1 s on one machine and 3 s otherwise, unless its founders choose", () => {
  const descriptors = [1, 2, 3, 4].map((seed) => core.describeRelay('r', id(seed), id(seed), id(seed)));
  const period = (founding: object) =>
    new core.NetworkView(core.foundNetwork({ time: 0, descriptors, ...founding })).info().period;
  expect([{ local: true }, { local: false }, { local: false, period: 500 }].map(period)).toEqual([
    1_000, 3_000, 500,
  ]);
  expect(() => period({ local: false, period: 1 })).toThrow(/period is 1, and must be from 10/);
});
