import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodeLink, load } from 'ostraka';
import { toCsv } from 'ostraka/members';
import { afterAll, afterEach, beforeEach, expect, test, vi } from 'vitest';
import { launch, ostraka } from './support/cli.ts';
import { startMailServer } from './support/mail.ts';
import { memberList } from './support/shared.ts';
import { scratchFolder, until } from './support/testnet.ts';

await load();
const dir = scratchFolder();
let server: Awaited<ReturnType<typeof startMailServer>>;
beforeEach(async () => {
  server = await startMailServer();
  vi.stubEnv('OSTRAKA_SMTP', server.url);
});
afterEach(() => server.stop());
afterAll(() => rmSync(dir, { recursive: true }));

test('every sample list gives the same five members', async ({ skip }) => {
  const clean = memberList('clean.csv') ?? skip();
  const { members } = (await ostraka('members', 'check', clean)).json;
  expect(members).toHaveLength(5);
  expect(members[3]).toEqual({ name: 'José García, Jr.', email: 'jose@example.org' });
  for (const name of readdirSync(dirname(clean)).filter((name) => name !== 'README.md')) {
    const { status, json } = await ostraka('members', 'check', memberList(name));
    const lines = name === 'problems.csv' ? [7, 8] : [];
    expect([json.members, json.problems.map(({ line }) => line), status], name).toEqual([
      members,
      lines,
      Math.sign(lines.length),
    ]);
  }
});

const [network, poll] = ['11'.repeat(32), '22'.repeat(32)];
const link = (index: number) =>
  `https://vote.example.org/#${encodeLink({ role: 'voter', network, poll, secret: `0${index}`.repeat(32) })}`;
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
  Object.assign(server.rules, { unknown: new Set(['plot1@example.org']), quota: 2 });
  const stopped = await invite(path);
  expect(stopped).toMatchObject({
    status: 1,
    json: {
      sent: 2,
      waiting: 2,
      failures: [{ email: 'plot1@example.org', message: expect.stringContaining('No such user') }],
      error: expect.stringContaining('Quota reached'),
      problems: [{ line: 8, kept: true }],
    },
  });
  Object.assign(server.rules, { unknown: new Set(), quota: Infinity });
  expect(await invite(path)).toMatchObject({ status: 0, json: { sent: 3, sentBefore: 2 } });
  expect((await invite(path, '--only', 'PLOT3@example.org')).json.sent).toBe(1);
  expect((await invite(path, '--remind')).json.sent).toBe(5);

  const order = [0, 2, 1, 3, 4, 3, 0, 1, 2, 3, 4];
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
