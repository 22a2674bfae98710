/** A secretary's commands on a network with a mailer, which sends through a real SMTP server. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, decodeLink } from 'ostraka';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { launch, ostraka } from './support/cli.ts';
import { refusal, startMailServer } from './support/mail.ts';
import { choice, startTestnet, type Testnet, until, YES_NO } from './support/testnet.ts';

const [YES, NO] = [0, 1];
const LINK = /http\S+#([\w-]{100,})/;

let net: Testnet;
let smtp: Awaited<ReturnType<typeof startMailServer>>;
const path = (name: string) => join(net.dir, name);
const run = (...args: string[]) => ostraka(...args, '--data', path('club'));
const ok = async (...args: string[]) => {
  const { status, json, stderr } = await run(...args);
  expect(status, stderr).toBe(0);
  return json;
};
const refused = async (cause: RegExp, ...args: string[]) =>
  expect(await run(...args)).toMatchObject({ status: 2, json: { error: expect.stringMatching(cause) } });

function file(name: string, contents: string) {
  writeFileSync(path(name), contents);
  return path(name);
}

const closesAt = new Date(Date.now() + 3_600_000).toISOString();
const pollFile = (title: string, more = {}) =>
  file(`${title}.json`, JSON.stringify({ version: 1, ...YES_NO, title, closesAt, ...more }));
const mailsTo = (name: string) =>
  smtp.mails.filter(({ recipients }) => recipients[0] === `${name}@example.org`);
const secretIn = (text: string) => decodeLink(LINK.exec(text)[1]).secret;
const mailedSecret = (name: string) => secretIn(mailsTo(name).findLast(({ text }) => LINK.test(text)).text);

/** On a device of its own. */
async function vote(poll: string, secret: string, option: number) {
  const device = await connect({ from: net.url, network: net.local.id });
  return device
    .voter({ poll, secret })
    .then((voter) => voter.cast(choice(option)))
    .finally(() => device.close());
}

beforeAll(async () => {
  smtp = await startMailServer();
  net = await startTestnet({ period: 300, mailer: { smtp: smtp.url, from: 'Ostraka <vote@example.org>' } });
  vi.stubEnv('OSTRAKA_ORGANISER', net.organiserLink);
  vi.stubEnv('OSTRAKA_PASSPHRASE', 'alder birch cedar damson');
});

afterAll(async () => {
  await net?.stop();
  await smtp.stop();
});

test('the mailer makes and sends the links, the roll changes, and the record shows how', async () => {
  const list = file(
    'list.csv',
    'Name,Email\nAsh,ash@example.org\nElm,elm@example.org\nFir,fri@example.org\nOak,oak@example.org\nYew,\n',
  );
  const terms = { convener: 'The board', contact: 'Call Rowan', language: 'de', remindsOnlyAbsent: true };
  const create = [
    'poll',
    'new',
    pollFile('Board', terms),
    '--members',
    list,
    '--as-shown',
    '--sponsor',
    'local 1',
  ];
  await refused(
    /language must be one of/,
    'poll',
    'new',
    pollFile('Bad', { language: 'la' }),
    '--voters',
    '3',
  );
  const { poll, fingerprint, results, ...opened } = await ok(...create);
  expect([opened, fingerprint.split(' ').length]).toEqual([{ voters: 5, mailed: true, closesAt }, 6]);
  // The mailer has been shown the poll, so it keeps the links however late they are sent.
  expect(await ok('poll', 'remind', poll, '--clear')).toEqual({ reminders: [] });
  expect((await ok('poll', 'send', poll, '--preview')).text).toContain('Call Rowan');
  expect(await ok('poll', 'links', poll, path('links.csv'))).toMatchObject({ links: 1, mailed: 4 });
  const card = secretIn(readFileSync(path('links.csv'), 'utf8'));
  expect(smtp.mails).toEqual([]);

  smtp.rules.onRecipient = (address) =>
    address.startsWith('fri') ? refusal(550, 'No such user') : undefined;
  expect(await run('poll', 'send', poll)).toMatchObject({
    status: 1,
    json: { sent: 3, refused: 1, waiting: 0, failures: [{ name: 'Fir', state: 'refused' }] },
  });
  for (const part of [fingerprint, 'The board', 'Call Rowan', 'Fingerabdruck'])
    expect(mailsTo('ash')[0].text).toContain(part);
  const [lostLink, struck] = [mailedSecret('elm'), await vote(poll, mailedSecret('elm'), YES)];

  expect(await ok('poll', 'add', poll, '--name', 'Bay', '--email', 'bay@example.org')).toMatchObject({
    voters: 6,
    added: 1,
  });
  await ok('poll', 'replace', poll, 'Fir', '--email', 'fir@example.org');
  expect(await ok('poll', 'replace', poll, 'elm@example.org')).toMatchObject({ replaced: 2, struck: 1 });
  expect(await ok('poll', 'remove', poll, 'oak')).toMatchObject({ voters: 5, removed: 1 });
  await refused(/is a member already/, 'poll', 'add', poll, '--email', 'ash@example.org');
  await refused(/no member is "Oak"/, 'poll', 'remove', poll, 'Oak');
  expect(await ok(...create)).toMatchObject({ poll, voters: 5 });
  expect(await ok('poll', 'send', poll)).toMatchObject({ sent: 3, sentBefore: 1, failures: [] });
  expect(
    (await ok('poll', 'roll', poll)).members.map(({ name, maker, mail }) => [name, maker, mail]),
  ).toEqual([
    ['Ash', 'mailer', 'sent'],
    ['Elm', 'mailer', 'sent'],
    ['Fir', 'mailer', 'sent'],
    ['Yew', 'organiser', undefined],
    ['Bay', 'mailer', 'sent'],
  ]);

  await expect(vote(poll, lostLink, YES)).rejects.toMatchObject({ code: 'retired' });
  await Promise.all(
    [card, ...['elm', 'fir', 'bay'].map(mailedSecret)].map((secret) => vote(poll, secret, NO)),
  );
  expect((await ok('poll', 'remind', poll, 'now')).reminders).toHaveLength(1);
  await until(() => mailsTo('ash').length === 2);

  const figures = {
    opened: true,
    added: 1,
    replaced: 2,
    removed: 1,
    struck: 1,
    voters: 5,
    voted: 4,
    fingerprint,
  };
  expect(await ok('poll', 'close', poll)).toMatchObject({ ...figures, totals: { Yes: 0, No: 4 } });
  expect(mailsTo('bay')).toHaveLength(1);
  await ostraka('record', results, path('record'));
  const { json } = await ostraka('verify', path('record'), '--receipt', struck.ballot);
  expect(json).toMatchObject({
    ...figures,
    convener: 'The board',
    receipt: { counted: false, fate: 'struck' },
  });
  expect(json.certifiers.length).toBeGreaterThanOrEqual(3);
  expect(json.changes.filter((change) => change.struck && change.type === 'replaced')).toHaveLength(1);
  const { stdout } = await launch('verify', path('record')).ended;
  for (const part of [
    fingerprint,
    '1 added, 2 replaced, 1 removed',
    'Certified: by local',
    'could have decided',
  ])
    expect(stdout).toContain(part);
});

test("a register's change reaches its open poll, which stays shut when too few vote", async () => {
  const list = file('club.csv', 'Lime,lime@example.org\nPine,pine@example.org\nRue,rue@example.org\n');
  const own = await ok('poll', 'new', pollFile('Own'), '--members', list, '--own-links');
  expect(await ok('poll', 'links', own.poll, path('links.csv'))).toMatchObject({ links: 3, mailed: 0 });
  await refused(/you made its links/, 'poll', 'send', own.poll);

  const { register } = await ok('register', 'new', '--title', 'Club', '--members', list);
  await refused(/the mailer made all its links/, 'poll', 'links', register, path('links.csv'));
  const { poll, results } = await ok('poll', 'new', pollFile('Dues'), '--register', register);
  await refused(/ostraka register add/, 'poll', 'add', poll, '--name', 'Teak');
  expect(await ok('register', 'add', register, '--email', 'teak@example.org')).toMatchObject({
    members: 4,
    refusals: [],
  });
  expect(await ok('poll', 'send', poll, '--contact', 'Ask Lime')).toMatchObject({ sent: 4 });
  expect(mailsTo('teak').map(({ text }) => text)).toEqual([expect.stringMatching(/Dues.*Ask Lime/s)]);

  const later = (await ok('poll', 'new', pollFile('Later'), '--register', register)).poll;
  expect((await run('poll', 'remind', later, 'now')).json.error).toMatch(/whose links were sent/);
  await ok('poll', 'cancel', later);
  expect((await run('register', 'delete', register)).json.error).toMatch(/close or cancel the open poll/);

  await vote(poll, mailedSecret('teak'), YES);
  const shut = { opened: false, voted: 1, minimum: 3, added: 1, winners: [] };
  expect(await ok('poll', 'close', poll)).toMatchObject(shut);
  await ostraka('record', results, path('shut'));
  expect((await ostraka('verify', path('shut'))).json).toMatchObject(shut);
  expect((await launch('verify', path('shut')).ended).stdout).toContain('Not opened: too few voted');

  await ok('register', 'delete', register);
  const { votes } = await ok('poll', 'list');
  expect(votes.filter(({ id }) => [register, poll].includes(id))).toMatchObject([
    { id: poll, hasLinks: false },
  ]);
});
