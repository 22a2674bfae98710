import { type BallotStore, connect, memoryStore } from 'ostraka';
import { randomHex } from 'ostraka/transport';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { cheat } from './support/cheat.ts';
import { choice, startTestnet, type Testnet, until, YES_NO } from './support/testnet.ts';

let net: Testnet;
// Mix keys are replaced several times while these tests run.
beforeAll(async () => {
  net = await startTestnet({ mixKeyLife: 15_000 });
});
afterAll(() => net.stop());

async function device(store?: BallotStore) {
  const network = await connect({ from: net.url, network: net.local.id, ...(store && { store }) });
  onTestFinished(() => network.close());
  return network;
}

async function result(poll: string) {
  await net.organiser.close(poll);
  return net.client.poll(poll).result();
}

test('two tabs and a restart that share a store sign once, and store before they send', async () => {
  const {
    id: poll,
    secrets: [secret],
  } = await net.openPoll(3);
  const memory = memoryStore();
  const [stored, release] = [[] as Uint8Array[], Promise.withResolvers<void>()];
  const put: BallotStore['put'] = async (key, ballot) => {
    stored.push(ballot);
    await release.promise;
    await memory.put(key, ballot);
  };
  const store = { ...memory, put };
  const tabs = await Promise.all([0, 1].map(async () => (await device(store)).voter({ poll, secret })));
  const casts = tabs.map((tab, option) => tab.cast(choice(option)));

  await until(() => stored.length > 0);
  const { height } = tabs[0].state.poll;
  await until(() => tabs[0].state.poll.height > height + 5);
  expect(tabs[0].state.poll.voted).toBe(0);
  release.resolve();

  const [first, second] = await Promise.all(casts);
  expect([stored.length, second.ballot]).toEqual([1, first.ballot]);
  expect(tabs.map((tab) => tab.state.signedHere)).toEqual([true, false]);
  const restarted = await (await device(store)).voter({ poll, secret });
  expect(restarted.state.ballot).toMatchObject({
    type: 'recorded',
    receipt: { ballot: first.ballot },
    traced: false,
  });

  const elsewhere = await (await device()).voter({ poll, secret });
  expect(elsewhere.state.ballot.type).toBe('elsewhere');
  await expect(elsewhere.cast(choice(2))).rejects.toMatchObject({ code: 'already-voted' });
  expect(await result(poll)).toMatchObject({ tally: { ballots: 1 }, traced: [] });
});

test('a double vote counts once and is traced, and a ballot after the close is ignored', async () => {
  const { id: poll, secrets, plan } = await net.openPoll(4);
  const [twice, late] = await Promise.all([1, 2].map((index) => cheat(net, poll, secrets[index])));
  onTestFinished(async () => void (await Promise.all([twice.close(), late.close()])));
  const [voter, slow] = await Promise.all(
    [1, 3].map((index) => net.client.voter({ poll, secret: secrets[index] })),
  );
  await voter.cast(choice(0));
  twice.send(choice(1));
  await until(() => voter.state.poll.traced === 1);
  expect(voter.state.ballot).toMatchObject({ type: 'recorded', traced: true });

  const { tally, traced } = await result(poll);
  expect(tally.questions).toMatchObject([{ count: { totals: [1, 0, 0] } }]);
  expect(net.organiser.identify(plan, traced)).toEqual([1]);

  await expect(slow.cast(choice(0))).rejects.toMatchObject({ code: 'too-late' });
  late.send(choice(0));
  await until(() => late.attempts() >= 2);
  expect((await net.client.poll(poll).status()).voted).toBe(1);
  for (const open of [voter, slow]) open.close();
});

test('a poll closes by itself at its deadline, with no ballots', async () => {
  const { id } = await net.openPoll(2, YES_NO, { closesAt: Date.now() + 20_000 });
  expect((await net.client.poll(id).result()).tally).toMatchObject({
    ballots: 0,
    questions: [{ count: { winners: [] } }],
  });
});

test('a roll of several chunks is logged once, and serves a second poll', async () => {
  const { secrets, plan } = await net.openPoll(4_200);
  await net.organiser.open(plan);
  const again = net.organiser.plan({ form: YES_NO, voters: secrets, closesAt: Date.now() + 600_000 });
  await net.organiser.open(again);
  const voter = await (await device()).voter({ poll: again.id, secret: secrets[4_199] });
  await voter.cast(choice(0));
  expect(voter.state.poll).toMatchObject({ voters: 4_200, ringSize: 2_100, voted: 1 });
});

test('each refusal has its code', async () => {
  const {
    id: poll,
    secrets: [secret],
  } = await net.openPoll(2);
  const early = await net.openPoll(2, YES_NO, { opensAt: Date.now() + 600_000 });
  const [network, stranger] = [await device(), randomHex(32)];
  const broken = await device({ ...memoryStore(), put: () => Promise.reject(new Error('disk full')) });
  const request = { form: YES_NO, voters: 2, closesAt: Date.now() + 600_000 };
  const cast = async (seat: { poll: string; secret: string }, option = 0) =>
    (await network.voter(seat)).cast(choice(option));
  const attempts = {
    'wrong-network': () => connect({ from: net.url, network: stranger }),
    unreachable: () => connect({ from: `${net.url}absent/`, network: net.local.id }),
    'no-poll': () => network.poll(stranger).status(),
    'not-admitted': () => network.organiser(stranger).open(network.organiser(stranger).plan(request)),
    outsider: () => cast({ poll, secret: stranger }),
    'not-open-yet': () => cast({ poll: early.id, secret: early.secrets[0] }),
    'invalid-input': () => cast({ poll, secret }, 3),
  };
  for (const [code, attempt] of Object.entries(attempts))
    await expect(attempt(), code).rejects.toMatchObject({ code });
  await expect((await broken.voter({ poll, secret })).cast(choice(0))).rejects.toThrow('disk full');
  expect(() => net.organiser.plan({ ...request, closesAt: Date.now() - 60_000 })).toThrow(
    /deadline must be in the future/,
  );
  expect(() => net.organiser.plan({ ...request, voters: [secret, secret] })).toThrow(/no key twice/);
  expect((await network.poll(poll).status()).voted).toBe(0);
});
