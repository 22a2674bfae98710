import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { encodeLink, load } from 'ostraka';
import { toCsv } from 'ostraka/members';
import { afterAll, afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { makeCertificate } from './support/certificate.ts';
import { launch, ostraka } from './support/cli.ts';
import { hasOwnNetwork } from './support/hosts.ts';
import { refusal, startMailServer } from './support/mail.ts';
import { startProvider } from './support/oauth.ts';
import { scratchFolder, until } from './support/testnet.ts';

await load();
const dir = scratchFolder();
/** The test runner's own address in its namespace, which the command takes for another machine. */
const AFAR = '192.0.2.2';
const tls = makeCertificate(dir, ['127.0.0.1', AFAR]);
const trustCertificate = () => vi.stubEnv('NODE_EXTRA_CA_CERTS', join(dir, 'certificate.pem'));
let server: Awaited<ReturnType<typeof startMailServer>>;
beforeEach(async () => {
  server = await startMailServer();
  vi.stubEnv('OSTRAKA_SMTP', server.url);
});
afterEach(async () => {
  vi.unstubAllEnvs();
  await server.stop();
});
afterAll(() => rmSync(dir, { recursive: true }));

async function changeServer(...options: Parameters<typeof startMailServer>) {
  await server.stop();
  server = await startMailServer(...options);
  vi.stubEnv('OSTRAKA_SMTP', server.url);
}

const [network, poll] = ['11'.repeat(32), '22'.repeat(32)];
const link = (index: number) =>
  `https://vote.example.org/#${encodeLink({ role: 'voter', network, poll, secret: String(index).padStart(64, '0') })}`;
const NAMES = ['Zoë {link}', '=Ash", <thief@example.org>\r\nBcc: thief@example.org', '', 'Fir', 'Oak'];
const rows = () => NAMES.map((name, index) => [name, `plot${index}@example.org`, link(index)]);

function file(name: string, contents: string | string[][]) {
  writeFileSync(
    join(dir, name),
    typeof contents === 'string' ? contents : toCsv([['Name', 'Email', 'Link'], ...contents]),
  );
  return join(dir, name);
}
const OPTIONS = ['--from', 'Club <club@example.org>', '--subject', 'Élection\nBcc: thief@example.org'];
const invite = (path: string, ...more: string[]) =>
  ostraka('invite', path, ...OPTIONS, '--per-minute', '60000', ...more);

test('a mailing lists its failures, resumes, and gives each person their own link once', async () => {
  const path = file('links.csv', [...rows(), ['Yew', '', link(9)]]);
  server.rules.onRecipient = (address) =>
    address === 'plot1@example.org' ? refusal(450, 'Try later') : undefined;
  server.rules.onSender = () => (server.mails.length < 2 ? undefined : refusal(451, 'Quota reached'));
  const stopped = await invite(path);
  expect(stopped).toMatchObject({
    status: 1,
    json: {
      sent: 2,
      waiting: 2,
      failures: [
        { email: 'plot1@example.org', message: expect.stringContaining('Try later'), permanent: false },
      ],
      error: expect.stringContaining('Quota reached'),
      problems: [{ line: 8, kept: true }],
    },
  });
  Object.assign(server.rules, { onRecipient() {}, onSender() {} });
  expect(await invite(path)).toMatchObject({ status: 0, json: { sent: 3, sentBefore: 2 } });
  expect((await invite(path, '--only', 'PLOT3@example.org')).json.sent).toBe(1);
  expect((await invite(path, '--remind')).json.sent).toBe(5);

  const order = [0, 2, 4, 1, 3, 3, 0, 1, 2, 3, 4];
  expect(server.mails.map(({ recipients }) => recipients)).toEqual(
    order.map((index) => [`plot${index}@example.org`]),
  );
  for (const [at, { text, bcc, to }] of server.mails.entries()) {
    expect([text.match(/https:\S+/g), bcc, to.length]).toEqual([[link(order[at])], undefined, 1]);
  }
  expect(server.mails[0].text).toMatch(/^Hello Zoë \{link\},/);
  expect(server.mails[1].text).toMatch(/^Hello,/);
  expect(server.mails.at(-1).subject).toMatch(/^Reminder: Élection/);
  expect(stopped.stdout + stopped.stderr + readFileSync(`${path}.sent`, 'latin1')).not.toContain(
    link(0).slice(-30),
  );
});

test('it keeps to its rate, excludes a second run, and stops on Ctrl-C', async () => {
  const path = file('slow.csv', rows());
  const slow = launch('invite', path, ...OPTIONS, '--per-minute', '1', '--json');
  await until(() => slow.output.stderr.includes('1/5'));
  expect((await invite(path)).json.error).toContain('another run is sending');
  slow.child.kill('SIGINT');
  expect(JSON.parse((await slow.ended).stdout)).toMatchObject({ sent: 1, waiting: 4, error: 'interrupted' });
});

test('nothing goes out with a wrong link, message or password, or in a preview', async () => {
  const organiser = `https://vote.example.org/#${encodeLink({ role: 'organiser', network, secret: poll })}`;
  const good = file('good.csv', rows());
  const cases = [
    [
      [file('shared.csv', [...rows(), ['Yew', 'yew@example.org', link(0)]])],
      'lines 2 and 8 have the same link',
    ],
    [[file('own.csv', [['Yew', 'yew@example.org', organiser]])], "no whole voter's or member's link"],
    [[file('bare.csv', 'Yew,yew@example.org')], 'no Link column'],
    [[good, '--message', file('letter.txt', 'Hello {name}')], 'must have {link}'],
  ] as const;
  for (const [[path, ...more], cause] of cases) {
    expect(await invite(path, ...more)).toMatchObject({
      status: 2,
      json: { error: expect.stringContaining(cause) },
    });
  }
  expect((await invite(good, '--preview')).json).toMatchObject({
    mails: 5,
    text: expect.stringContaining('[their link]'),
  });
  vi.stubEnv('OSTRAKA_SMTP', server.url.replace('word', 'secret'));
  const { status, stdout } = await invite(good);
  expect([status, stdout.includes('Wrong password'), stdout.includes('secret')]).toEqual([1, true, false]);
  expect(server.mails).toEqual([]);
});

test('dead addresses hold nobody up and are not tried again, and a daily limit drops nobody', async () => {
  const addresses = Array.from(
    { length: 45 },
    (_, index) => `${index < 35 ? 'dead' : 'plot'}${index}@example.org`,
  );
  const path = file(
    'large.csv',
    addresses.map((address, index) => ['', address, link(index)]),
  );
  let allowance = 0;
  server.rules.onRecipient = (address) => {
    if (allowance-- <= 0) return refusal(550, '5.4.5 Daily user sending limit exceeded');
    return address.startsWith('dead') ? refusal(550, '5.1.1 No such user') : undefined;
  };
  const day = async (...more: string[]) => {
    allowance = 40;
    const { status, json } = await invite(path, ...more);
    return { status, ...json, dead: json.failures.filter(({ permanent }) => permanent).length };
  };
  expect(await day()).toMatchObject({
    sent: 5,
    dead: 35,
    waiting: 4,
    error: expect.stringContaining('no more mail'),
  });
  expect(await day()).toMatchObject({ status: 1, sent: 5, sentBefore: 5, dead: 35, waiting: 0 });
  expect(server.asked).toEqual([...addresses, addresses[40]]);

  server.rules.onRecipient = () => undefined;
  expect(await day('--retry')).toMatchObject({ status: 0, sent: 35, sentBefore: 10 });
});

test('a mail that got no answer is not confirmed, and goes again only when asked for', async () => {
  const path = file('unanswered.csv', rows());
  server.rules.onKept = async () => server.mails.length === 2 && server.hangUp();
  const doubtful = [1, 2].map((index) => ({ email: `plot${index}@example.org` }));
  expect((await invite(path)).json).toMatchObject({
    sent: 1,
    unconfirmed: [doubtful[0]],
    failures: [],
    waiting: 3,
  });

  const crashing = launch('invite', path, ...OPTIONS);
  server.rules.onKept = async () =>
    server.mails.length === 3 && crashing.child.kill('SIGKILL') && crashing.ended;
  await crashing.ended;
  const { status, stdout } = await launch('invite', path, ...OPTIONS, '--per-minute', '60000').ended;
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/Sent: 2\. Sent before: 1\..*Not confirmed: 2\. Not tried: 0\./),
  ]);
  expect(stdout).toContain('Sent folder');
  expect(server.mails.flatMap(({ recipients }) => recipients)).toEqual(rows().map(([, address]) => address));
  expect(await invite(path, '--only', doubtful[1].email)).toMatchObject({ status: 0, json: { sent: 1 } });
});

test('an earlier release’s list of sent mails holds, and a shared mailbox gets both links', async () => {
  const path = file(
    'couple.csv',
    ['Ash', 'Elm', 'Fir'].map((name, index) => [name, 'home@example.org', link(index)]),
  );
  const digest = createHash('sha256')
    .update(JSON.stringify(['home@example.org', 'Vote', link(0)]))
    .digest();
  const earlier = new DatabaseSync(`${path}.sent`);
  earlier.exec('CREATE TABLE sent (digest BLOB PRIMARY KEY); PRAGMA user_version = 1');
  earlier.prepare('INSERT INTO sent VALUES (?)').run(digest);
  earlier.close();
  expect(
    (await invite(path, '--subject', 'Vote', '--message', file('short.txt', '{link}'))).json,
  ).toMatchObject({ sent: 2, sentBefore: 1 });
  expect(server.mails.map(({ text }) => text.trim())).toEqual([link(1), link(2)]);
});

test.runIf(hasOwnNetwork).for([
  ['STARTTLS', tls, /self-signed certificate/],
  ['TLS from the start', { ...tls, secure: true }, /self-signed certificate/],
  ['no TLS', {}, /STARTTLS/],
] as const)(
  'with %s, another machine gets the password only once it is verified',
  async ([name, offer, cause]) => {
    await changeServer(offer, AFAR);
    const path = file(`${name}.csv`, rows().slice(0, 1));
    expect((await invite(path)).json).toMatchObject({ waiting: 1, error: expect.stringMatching(cause) });
    expect(server.logins).toEqual([]);
    if (!offer.cert) return;
    trustCertificate();
    expect((await invite(path)).status).toBe(0);
    expect([server.logins, server.mails]).toMatchObject([['p@ss word'], [{ isSecure: true }]]);
  },
);

test('it signs in with OAuth2, in a browser or with a refresh token, and renews a token that has lapsed', async () => {
  await changeServer({ ...tls, secure: true });
  const provider = await startProvider(tls);
  onTestFinished(provider.stop);
  trustCertificate();
  vi.stubEnv('OSTRAKA_SMTP', server.url.replace(':p%40ss%20word', '%40example.org'));
  vi.stubEnv('OSTRAKA_OAUTH_CLIENT', 'club');
  vi.stubEnv('OSTRAKA_OAUTH_ISSUER', provider.issuer);
  vi.stubEnv('OSTRAKA_OAUTH_SCOPE', 'mail');
  const path = file('oauth.csv', rows());

  server.rules.token = 'access-2';
  const run = launch('invite', path, ...OPTIONS, '--per-minute', '60000', '--json');
  await until(() => run.child.exitCode !== null || run.output.stderr.includes('/ask?'));
  const [address] = /https:\S+/.exec(run.output.stderr) ?? [run.output.stderr];
  expect(address).toContain('login_hint=secretary%40example.org');
  const back = provider.agree(address);
  expect((await fetch(`${back}x`)).status).toBe(400);
  expect(await (await fetch(back)).text()).toContain('You can close this tab');
  const { stdout, stderr } = await run.ended;
  expect(JSON.parse(stdout)).toMatchObject({ sent: 5 });
  expect(stdout + stderr).not.toMatch(/(access|refresh)-\d/);

  server.rules.token = 'access-3';
  vi.stubEnv('OSTRAKA_OAUTH_REFRESH_TOKEN', 'refresh-2');
  expect((await invite(path, '--only', 'plot0@example.org')).json.sent).toBe(1);
  expect(server.logins).toEqual(['access-1', 'access-2', 'access-3']);
  expect((await invite(path, '--remind')).json.error).toMatch(
    /^cannot sign in at .*: The grant has expired$/,
  );
});
