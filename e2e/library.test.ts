import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  type BallotStore,
  type BeaconState,
  connect,
  decodeLink,
  encodeLink,
  exportResult,
  type Form,
  memoryStore,
  splitDrawLink,
  verifyRecord,
} from 'ostraka';
import { randomHex } from 'ostraka/transport';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { cheat } from './support/cheat.ts';
import { launch, ostraka } from './support/cli.ts';
import { alterDraw } from './support/draws.ts';
import { choice, startTestnet, type Testnet, until, YES_NO } from './support/testnet.ts';

let net: Testnet;
// Mix keys are replaced several times while these tests run.
beforeAll(async () => {
  net = await startTestnet({ mixKeyLife: 15_000 });
});
afterAll(() => net.stop());

const opened: { close(): Promise<void> }[] = [];
const closeOpened = () => Promise.all(opened.splice(0).map((client) => client.close()));
afterAll(closeOpened);

async function device(store?: BallotStore) {
  const network = await connect({ from: net.url, network: net.local.id, ...(store && { store }) });
  opened.push(network);
  return network;
}

async function result(poll: string) {
  await net.organiser.close(poll);
  return net.client.poll(poll).result();
}

// Together, since each mostly waits for blocks.
describe.concurrent('whole polls', () => {
  afterAll(closeOpened);

  test('two tabs and a restart that share a store sign once, and store before they send', async () => {
    const {
      id: poll,
      secrets: [secret],
    } = await net.openPoll(3, YES_NO, { minimum: 1 });
    const memory = memoryStore();
    const [stored, release] = [[] as Uint8Array[], Promise.withResolvers<void>()];
    const put: BallotStore['put'] = async (key, ballot) => {
      if (key.startsWith('device/')) return memory.put(key, ballot);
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
    await expect(net.client.poll(poll).record()).rejects.toThrow('has not been counted yet');
    const counted = await result(poll);
    expect(counted).toMatchObject({ tally: { ballots: 1 }, traced: [] });

    const [shares, cancel] = [[] as number[], new AbortController()];
    const cancelled = net.client
      .poll(poll)
      .record({ signal: cancel.signal, onProgress: () => cancel.abort() });
    await expect(cancelled).rejects.toMatchObject({ name: 'AbortError' });
    const file = await net.client.poll(poll).record({ onProgress: (share) => shares.push(share) });
    expect([shares[0], shares.at(-1)]).toEqual([0, 1]);
    await expect(verifyRecord(file, { signal: cancel.signal })).rejects.toMatchObject({ name: 'AbortError' });
    for (const source of [file, file.stream(), await file.bytes()]) {
      const record = await verifyRecord(source, { network: net.local.id });
      expect(record).toMatchObject({ poll, voters: 3, result: counted });
      expect(record.find(` ${first.ballot.toUpperCase()}\n`)).toEqual({
        ring: 0,
        position: 0,
        counted: true,
        fate: 'counted',
      });
      expect(record.find(poll)).toBeUndefined();
      record.close();
      expect(() => record.find(poll)).toThrow('the record was closed');
    }
  });

  test('a second ballot and a late one are ignored, nobody is traced, and two ballots stay sealed', async () => {
    const { id: poll, secrets } = await net.openPoll(4);
    const [twice, late] = await Promise.all([1, 2].map((index) => cheat(net, poll, secrets[index])));
    opened.push(twice, late);
    const [other, voter, slow] = await Promise.all(
      [0, 1, 3].map((index) => net.client.voter({ poll, secret: secrets[index] })),
    );
    const [receipt] = await Promise.all([voter.cast(choice(0)), other.cast(choice(0))]);
    twice.send(choice(1));
    await until(() => twice.attempts() >= 5);

    const counted = await result(poll);
    expect(counted).toMatchObject({ isOpened: false, voted: 2, minimum: 3, opened: '', traced: [] });
    expect(counted.tally.questions).toMatchObject([{ count: { totals: [0, 0, 0] } }]);
    expect(voter.state.ballot).toEqual({ type: 'recorded', receipt, traced: false });
    const exported = (format) => exportResult({ form: YES_NO, ...counted }, format);
    expect(JSON.parse(exported('json'))).toMatchObject({ opened: false, outcome: 'not opened', voted: 2 });
    expect(exported('csv')).toContain('"Outcome","","not opened"');
    expect(() => exported('blt')).toThrow('too few voted');
    const record = await verifyRecord(await net.client.poll(poll).record());
    expect(record.find(receipt.ballot)).toMatchObject({ counted: false, fate: 'unopened' });
    record.close();

    await expect(slow.cast(choice(0))).rejects.toMatchObject({ code: 'too-late' });
    await expect(voter.recast(choice(1))).rejects.toMatchObject({ code: 'too-late' });
    late.send(choice(0));
    await until(() => late.attempts() >= 5);
    expect((await net.client.poll(poll).status()).voted).toBe(2);
    for (const open of [other, voter, slow]) open.close();
  });

  test('a poll closes by itself at its deadline, with no ballots', async () => {
    const { id } = await net.openPoll(2, YES_NO, { closesAt: Date.now() + 20_000 });
    expect(await net.client.poll(id).result()).toMatchObject({
      isOpened: false,
      tally: { ballots: 0, questions: [{ count: { winners: [] } }] },
    });
    const path = join(net.dir, 'empty.ostraka');
    writeFileSync(path, await (await net.client.poll(id).record()).bytes());
    const { json } = await ostraka('verify', path);
    expect(json).toMatchObject({ poll: id, ballots: 0, winners: [], closedAt: json.plannedClose });
  });

  test('the commands run a poll from a file and a list, and keep its links under a passphrase', async () => {
    const path = (name: string) => join(net.dir, name);
    const poll = (...args: string[]) => ostraka('poll', ...args, '--data', path('club'));
    const closesAt = new Date(Date.now() + 3_600_000).toISOString();
    const create = (more: object, ...args: string[]) => {
      writeFileSync(path('poll.json'), JSON.stringify({ version: 1, ...YES_NO, closesAt, ...more }));
      return poll(
        'new',
        path('poll.json'),
        '--members',
        path('list.csv'),
        '--organiser',
        path('link'),
        ...args,
      );
    };
    vi.stubEnv('OSTRAKA_PASSPHRASE', 'ash birch cedar damson');
    writeFileSync(path('link'), net.organiserLink);
    writeFileSync(path('list.csv'), 'Ash,ash@example.org\nElm,elm@example.org\nFir,fir');
    expect((await create({ closesAt: '2030-02-30T18:00Z' })).json.error).toContain('a time with its zone');
    expect((await create({})).json.error).toContain('--as-shown');
    expect((await create({ questions: [{ prompt: 'Why?' }] }, '--as-shown')).status).toBe(2);
    const { json } = await create({}, '--as-shown');
    expect((await create({}, '--as-shown')).json).toEqual({ ...json, voters: 2 });

    await poll('links', json.poll.slice(0, 8), path('links.csv'));
    const [, fragment] = /"Elm","elm@example.org","[^#]+#([^"]+)"/.exec(
      readFileSync(path('links.csv'), 'utf8'),
    );
    expect(['club', 'links.csv'].map((name) => statSync(path(name)).mode & 0o777)).toEqual([0o600, 0o600]);
    const voter = await (await device()).voter(decodeLink(fragment));
    await voter.cast(choice(1));
    expect((await poll('close', json.poll)).json).toMatchObject({
      stage: 'closed',
      voted: 1,
      opened: false,
      winners: [],
    });
  });

  test('a tie is decided by a round of the beacon, which `verify` names', async () => {
    const kind = { type: 'one' as const, options: ['Green', 'Blue'], seats: 1 };
    const { id: poll, secrets } = await net.openPoll(2, {
      ...YES_NO,
      questions: [{ prompt: 'Colour?', kind }],
    });
    const network = await device();
    await Promise.all(
      secrets.map(async (secret, at) => (await network.voter({ poll, secret })).cast(choice(at))),
    );
    const { round } = (await result(poll)).lots;
    const path = join(net.dir, 'tie.ostraka');
    writeFileSync(path, await (await net.client.poll(poll).record()).bytes());
    const { randomness } = await net.client.round(round);
    expect((await ostraka('verify', path)).json).toMatchObject({
      ties: [{ by: 'lot' }],
      lots: { round, randomness },
    });
    expect((await launch('verify', path).ended).stdout).toContain(`decided by round ${round} of the beacon`);
  });

  test('the commands download a record, find a receipt, and keep written text to its line', async () => {
    const form: Form = {
      ...YES_NO,
      questions: [{ prompt: 'Say', kind: { type: 'text', maxBytes: 30 } }, ...YES_NO.questions],
    };
    const { id: poll, secrets } = await net.openPoll(2, form, { minimum: 1 });
    const voter = await (await device()).voter({ poll, secret: secrets[0] });
    const { ballot } = await voter.cast([{ type: 'text', text: 'Hm\nWinner: Yes' }, ...choice(1)]);
    await result(poll);

    const [network, path] = [net.local.id, join(net.dir, 'poll.ostraka')];
    const link = `${net.url}#${encodeLink({ role: 'observer', network, poll })}`;
    expect(await ostraka('record', link, path)).toMatchObject({ status: 0, json: { network, poll } });
    expect((await ostraka('verify', path, '--network', network, '--receipt', ballot)).json).toMatchObject({
      winners: ['No'],
      questions: [{ prompt: 'Say', texts: ['Hm\nWinner: Yes'] }, { totals: { Yes: 0, No: 1 } }],
      organiser: expect.stringMatching(/^[0-9a-f]{64}$/),
      receipt: { counted: true },
    });
    const { stdout, stderr } = await launch('verify', path).ended;
    expect(stdout.match(/^Winner.*/gm)).toEqual(['Winner: No']);
    expect(stdout).toContain("early, by the organiser's signed order");
    expect(stderr).toMatch(new RegExp(`Compare this network id.*${network}`));
  });
});

describe.concurrent('the beacon and draws', () => {
  const NAMES = ['Plot one', 'Allée Nord', 'Plot \u202Eeerht', 'Plot four'];

  test('the monitor hears every relay, and agrees with a round that is asked for', async () => {
    const network = await connect({ from: net.url, network: net.local.id });
    let state: BeaconState | undefined;
    network.monitor((next) => {
      state = next;
    });
    await until(() => state?.relays.every((relay) => relay.state === 'up' && relay.delay !== undefined));
    await network.close();
    const { from: _from, delay: _delay, ...round } = state.rounds[0];
    expect(await net.client.round(round.round)).toMatchObject(round);
    expect(state.relays.filter((relay) => relay.falseProofs)).toEqual([]);
    await expect(net.client.round(round.round + 1e6)).rejects.toMatchObject({ code: 'no-round' });
  });

  test('a draw waits for its round, and only a true and timely one is logged', async () => {
    const request = { entrants: NAMES, winners: 'all' as const, when: { delay: 3_600_000 } };
    const draw = await net.organiser.draw(request);
    expect(await draw.status()).toMatchObject({ result: undefined });
    const stopping = new AbortController();
    await expect(draw.result({ signal: stopping.signal, onLook: () => stopping.abort() })).rejects.toThrow(
      'abort',
    );
    expect(await ostraka('draw', 'verify', draw.link(net.url))).toMatchObject({
      status: 1,
      json: { error: expect.stringContaining('use --wait') },
    });

    const { fragment } = splitDrawLink(alterDraw(draw.link(net.url), 'Plot one', 'Plot two'));
    await expect(net.client.draw(fragment).result()).rejects.toMatchObject({ code: 'no-draw' });
    await expect(net.organiser.draw({ ...request, when: { round: 1 } })).rejects.toThrow('no time to log');
    await expect(net.organiser.draw({ ...request, winners: -1 })).rejects.toThrow('from 1 to 4');
    await expect(net.client.organiser(randomHex(32)).draw(request)).rejects.toMatchObject({
      code: 'not-admitted',
    });
  });

  test('the commands make a draw, wait for it and refuse it altered', async () => {
    const out = join(net.dir, 'draw.txt');
    const names = join(net.dir, 'names.txt');
    vi.stubEnv('OSTRAKA_ORGANISER', net.organiserLink);
    writeFileSync(names, `\uFEFF${NAMES.join('\r\n\r\n')}`);
    const made = await ostraka('draw', 'new', names, '--winners', '2', '--in', '10', '--out', out);
    expect(made).toMatchObject({ status: 0, json: { entrants: 4, places: 2, network: net.local.id } });
    const { link, round } = made.json;
    expect(readFileSync(out, 'utf8')).toBe(`${link}\n`);

    const { json } = await ostraka('draw', 'verify', out, '--wait', '--network', net.local.id);
    const { order } = await net.client.draw(splitDrawLink(link).fragment).result();
    const { randomness } = await net.client.round(round);
    expect(json).toMatchObject({ drawn: true, order, winners: order.slice(0, 2), randomness });
    expect(order.toSorted()).toEqual(NAMES.toSorted());

    const { stdout } = await launch('draw', 'verify', link).ended;
    expect(stdout).toMatch(/^ {2}\d\. Plot \\u202eeerht$/m);
    expect(await ostraka('draw', 'verify', alterDraw(link, 'Plot one', 'Plot two'))).toMatchObject({
      status: 1,
      json: { error: expect.stringContaining('no such draw') },
    });
  });
});

test('a device whose clock is an hour fast still gets the latest round', async () => {
  const network = await connect({ from: net.url, network: net.local.id });
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 3_600_000);
  try {
    expect((await network.round()).round).toBeGreaterThan(0);
  } finally {
    clock.mockRestore();
    await network.close();
  }
});

test('a roll of several chunks is logged once, and serves a second poll', async () => {
  const { secrets, plan } = await net.openPoll(4_200);
  await net.organiser.open(plan);
  const again = net.organiser.plan({ form: YES_NO, voters: secrets, closesAt: Date.now() + 600_000 });
  await net.organiser.open(again);
  const voter = await (await device()).voter({ poll: again.id, secret: secrets[4_199] });
  await voter.cast(choice(0));
  expect(voter.state.poll).toMatchObject({ voters: 4_200, ringSize: 840, voted: 1 });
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
