/** What the organiser's pages do, from the command. */
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import {
  connect,
  decodeLink,
  linkAt,
  lockOrganiserFile,
  membershipOf,
  publicKeyAt,
  publicLink,
  unlockOrganiserFile,
} from 'ostraka';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { PAGES } from '../relay/src/layout.ts';
import { launch, ostraka } from './support/cli.ts';
import { audit, openRecord } from './support/record-audit.ts';
import { choice, startTestnet, type Testnet } from './support/testnet.ts';

let net: Testnet;
const path = (name: string) => join(net.dir, name);
const run = (...args: string[]) => ostraka(...args, '--data', path('club'));
const inHours = (hours: number) => new Date(Date.now() + hours * 3_600_000).toISOString();
const rule = { needs: 'atLeast', share: [2, 3], abstentions: 'against' };

function pollFile(name: string, more: object) {
  const questions = [{ prompt: '=1+1, agreed?', kind: { type: 'yesNo' }, rule }];
  writeFileSync(path(name), JSON.stringify({ version: 1, title: name, questions, ...more }));
  return path(name);
}

async function linksOf(register: string) {
  await run('poll', 'links', register, path('links.csv'));
  return readFileSync(path('links.csv'), 'utf8')
    .match(/(?<=#)[\w-]+/g)
    .map(decodeLink);
}

async function vote(poll: string, secret: string, option: number) {
  const voter = await net.client.voter({ poll, secret });
  return voter.cast(choice(option)).finally(() => voter.close());
}

beforeAll(async () => {
  net = await startTestnet({ period: 400 });
  vi.stubEnv('OSTRAKA_ORGANISER', net.organiserLink);
  vi.stubEnv('OSTRAKA_PASSPHRASE', 'alder birch cedar damson');
});

afterAll(() => net.stop());

test('a register or a motion that was logged but not confirmed is not made again', async () => {
  const [file, words] = [path('unsure'), process.env.OSTRAKA_PASSPHRASE];
  /** Between the two runs, the file is as a command leaves it that never hears the answer. */
  const twice = async (...args: string[]) => {
    const first = await ostraka(...args, '--data', file);
    const data = await unlockOrganiserFile(readFileSync(file), words);
    data.votes[0].opened = false;
    writeFileSync(file, await (await lockOrganiserFile(data, words)).bytes());
    expect((await ostraka(...args, '--data', file)).json).toEqual(first.json);
    return first.json;
  };
  const { register } = await twice('register', 'new', '--title', 'Unsure', '--voters', '2');
  const { poll } = await twice('poll', 'new', pollFile('Once', { seconds: 600 }), '--register', register);
  expect((await net.client.register(register).status()).polls).toEqual([poll]);
});

test('a replaced link gives way to its successor, in the open poll and in the next', async () => {
  const { register } = (await run('register', 'new', '--title', 'Club', '--voters', '2')).json;
  expect(
    (await run('register', 'add', register, '--name', 'Yew', '--email', 'yew@example.org')).json.members,
  ).toBe(3);
  expect(await run('register', 'add', register, '--email', 'YEW@example.org')).toMatchObject({ status: 2 });
  const open = async (file: string) => (await run('poll', 'new', file, '--register', register)).json;
  const [old, before] = [await linksOf(register), await open(pollFile('Before', { closesAt: inHours(1) }))];
  await run('register', 'replace', register, 'yew@example.org', '--name', 'Young yew');
  const [fresh, after] = [
    await linksOf(register),
    await open(pollFile('After', { seconds: 600, quorum: '100%' })),
  ];
  expect(fresh.slice(0, 2)).toEqual(old.slice(0, 2));
  expect((await net.client.register(register).status()).polls).toEqual([before.poll, after.poll]);

  await expect(vote(before.poll, old[2].secret, 0)).rejects.toMatchObject({ code: 'retired' });
  await expect(vote(after.poll, old[2].secret, 0)).rejects.toMatchObject({ code: 'outsider' });
  await Promise.all([
    vote(before.poll, fresh[2].secret, 0),
    ...[0, 1, 2].map((at) => vote(after.poll, fresh[at].secret, at)),
  ]);

  const [early, late, closed] = await Promise.all([
    run('poll', 'extend', before.poll, inHours(0.5)),
    run('poll', 'extend', before.poll, inHours(2)),
    run('poll', 'close', after.poll),
  ]);
  expect([early.json.error, late.json.extensions.length]).toEqual([
    expect.stringContaining('after the present one'),
    1,
  ]);
  expect(closed.json).toMatchObject({
    quorum: { needed: 3, reached: true },
    verdict: { passed: false, yes: 1, of: 3, needed: 2 },
  });
  expect((await run('poll', 'cancel', before.poll)).json.stage).toBe('cancelled');
  await expect(net.client.poll(before.poll).result()).rejects.toMatchObject({ code: 'cancelled' });

  await ostraka('record', after.results, path('after.ostraka'));
  await Promise.all(
    ['csv', 'blt'].map((type) => ostraka('verify', path('after.ostraka'), '--export', path(`after.${type}`))),
  );
  expect(readFileSync(path('after.csv'), 'utf8')).toContain(`"'=1+1, agreed?","Outcome","","failed"`);
  expect((await ostraka('count', path('after.blt'), '--method', 'plurality')).json.totals).toEqual({
    Yes: 1,
    No: 1,
    Abstain: 1,
  });
});

test('an invitation enrols one device, and only the enrolled are on a roll', async () => {
  const plan = net.organiser.planRegister({ title: 'Enrolled', members: 3, isEnrolled: true });
  await net.organiser.open(plan);
  const invitations = net.organiser
    .links(plan, net.url)
    .map((link) => decodeLink(new URL(link).hash.slice(1)));
  const other = await connect({ from: net.url, network: net.local.id });
  onTestFinished(() => other.close());
  const [here, there] = [net.client.register(plan.id), other.register(plan.id)];
  const request = {
    form: { title: 'T', description: '', questions: [{ prompt: 'Q', kind: { type: 'yesNo' } }] },
    seconds: 600,
  };
  const roll = { plan, names: ['A', 'B', 'C'] };

  const secret = await here.enrol(invitations[2]);
  expect([await here.enrol(invitations[2]), await here.keyFor(invitations[2])]).toEqual([secret, secret]);
  await expect(there.enrol(invitations[2])).rejects.toMatchObject({ code: 'used' });
  expect(await there.keyFor(invitations[2])).toBeUndefined();
  await expect(there.enrol({ ...invitations[0], secret })).rejects.toMatchObject({ code: 'invalid-link' });
  await expect(net.organiser.planFor(roll, request)).rejects.toThrow('2 members who have enrolled');

  await there.enrol(invitations[0]);
  const poll = await vi.waitFor(() => net.organiser.planFor(roll, request), 20_000);
  expect([poll.names, JSON.stringify(poll).includes(secret)]).toEqual([['A', 'C'], false]);
  await net.organiser.open(poll.plan);
  // What the organiser keeps cannot vote.
  await expect(vote(poll.plan.id, plan.secrets[2], 0)).rejects.toMatchObject({ code: 'outsider' });
  const voter = await net.client.voter({ poll: poll.plan.id, secret });
  onTestFinished(() => voter.close());
  await voter.cast(choice(0));
  expect([voter.state.maker, secret.slice(64)]).toEqual(['device', plan.secrets[0].slice(64)]);

  const { refusals } = await net.organiser.change(roll, { type: 'remove', at: 2 }, async () => undefined);
  expect(refusals).toEqual([
    {
      poll: poll.plan.id,
      title: 'T',
      cause: expect.stringContaining('next poll'),
      reason: { type: 'own-keys' },
    },
  ]);
});

test('a meeting’s majority of all members counts the absent, and the command checks its minutes', async () => {
  const { organiser, client } = net;
  const names = [...'ABCDEFGHIJ'];
  const register = organiser.planRegister({ title: 'Mill', members: names.length });
  const roll = { ...membershipOf(register, { names }), weights: names.map(() => 100) };
  await organiser.open(register);
  const plan = organiser.planMeeting(roll, { title: 'General meeting' });
  const [chair, named] = [
    await organiser.preside(plan),
    (at) => ({ key: publicKeyAt(roll, at), name: names[at] }),
  ];
  await chair.convene();
  await chair.give({ type: 'arrange', roll, maxProxies: 1 });
  await chair.give({ type: 'grant', giver: named(3), holder: named(0) });
  await expect(chair.give({ type: 'grant', giver: named(4), holder: named(0) })).rejects.toThrow(/prox/);
  await chair.give({ type: 'open' });
  const present = await Promise.all(
    register.secrets.slice(0, 3).map((secret) => client.participant({ meeting: plan.id, secret })),
  );
  await Promise.all(present.map((member) => member.checkIn()));

  const ofAll = { needs: 'moreThan', share: [1, 2], abstentions: 'against', of: 'members' };
  const questions = [{ prompt: 'Sell it?', kind: { type: 'yesNo' }, rule: ofAll }];
  await chair.give({ type: 'motion', form: { title: 'Sale', description: '', questions }, seconds: 600 });
  const { poll } = (await chair.meeting.status()).items[0].business;
  // With three, the holder of the proxy could learn the third ballot.
  expect(await client.poll(poll).status()).toMatchObject({ voters: 4, minimum: 4 });
  const votes = present.flatMap(({ state }) => state.votes[0]);
  const [{ ballot }] = await Promise.all(votes.map(({ secret }) => vote(poll, secret, 0)));
  await organiser.close(poll);
  await client.poll(poll).result();
  await chair.give({ type: 'adjourn' });

  const link = linkAt(net.url, publicLink('register', client.id, register.id));
  expect((await ostraka('record', link, path('minutes.zip'))).json.meeting).toBe(plan.id);
  expect((await ostraka('verify', path('minutes.zip'), '--receipt', ballot)).json).toMatchObject({
    lacking: [],
    items: [{ outcome: 'failed', totals: { Yes: 400 }, receipt: { counted: true } }],
  });
  const { 'record-1.ostraka': record, ...rest } = unzipSync(readFileSync(path('minutes.zip')));
  audit(openRecord(Buffer.from(record)));
  writeFileSync(path('cut.zip'), zipSync(rest));
  expect((await launch('verify', path('cut.zip')).ended).stdout).toContain('INCOMPLETE');
});

test('a poll file is previewed, and a misspelt rule is refused', async () => {
  const misspelt = {
    closesAt: inHours(1),
    questions: [{ prompt: 'Q', kind: { type: 'yesNo' }, rules: rule }],
  };
  const [good, bad] = await Promise.all(
    [pollFile('Good', { seconds: 30 }), pollFile('Bad', misspelt)].map((file) =>
      ostraka('poll', 'preview', file),
    ),
  );
  expect(good.json.form.questions[0].rule).toEqual(rule);
  expect(bad).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('"rules" is not a field') },
  });
});

test('`pages check` passes this build, and names a file that a host has altered', async () => {
  const host = createServer(async ({ url }, response) => {
    const bytes = Buffer.from(await (await fetch(new URL(url, net.url))).arrayBuffer());
    response.end(url.endsWith('.css') ? Buffer.concat([bytes, Buffer.from(' ')]) : bytes);
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void host.close());
  const [honest, altered] = await Promise.all(
    [net.url, `http://127.0.0.1:${host.address().port}/`].map((url) =>
      ostraka('pages', 'check', '--url', url),
    ),
  );
  expect(honest).toMatchObject({ status: 0, json: { same: true, hash: altered.json.hash } });
  expect(altered).toMatchObject({
    status: 1,
    json: { differences: [{ path: expect.stringMatching(/css$/), cause: 'it differs' }] },
  });
});

test.each(['br', 'gzip'])('the WASM is served as %s, at under half its size', async (encoding) => {
  const name = readdirSync(join(PAGES, 'assets')).find((file) => file.endsWith('.wasm'));
  const response = await fetch(new URL(`assets/${name}`, net.url), {
    headers: { 'accept-encoding': encoding },
  });
  const { byteLength } = await response.arrayBuffer();
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-encoding': encoding,
    'content-type': 'application/wasm',
  });
  expect(Number(response.headers.get('content-length'))).toBeLessThan(byteLength / 2);
});
