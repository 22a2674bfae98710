/** A register's results, from the count to minutes that verify. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { type Form, linkAt, publicLink } from 'ostraka';
import { frozen } from '../fixtures/frozen.ts';
import { launch, ostraka } from '../support/cli.ts';
import { choice } from '../support/testnet.ts';
import { DESKTOP, expect, test } from './support/fixtures.ts';
import { button, download, expectScreen, inspect, resultOf, rowsOf } from './support/pages.ts';
import { compareWith, FOUND, findReceipt, PASSED, pickFile } from './support/records.ts';

const ZIP_PASSED = 'Every record in these minutes passes';
const rule = { needs: 'atLeast', share: [2, 3], abstentions: 'ignored' } as const;
const formOf = (title: string, ...more): Form => ({
  title,
  description: '',
  questions: [{ prompt: `${title}?`, kind: { type: 'yesNo' }, rule }, ...more],
});
const BOARD = {
  prompt: 'Board',
  kind: { type: 'ranked', options: ['Ash', 'Birch', 'Cedar'], method: 'stv', seats: 2, ties: false },
};

test('outcomes read alike everywhere, and a register’s minutes verify', async ({ net, visit }) => {
  const { organiser, client, local } = net;
  const plan = organiser.planRegister({ title: 'Club', members: 4 });
  await organiser.open(plan);
  const open = async (form: Form, quorum: number | undefined, ballots) => {
    const poll = (await organiser.planFor({ plan, names: [] }, { form, quorum, minimum: 2, seconds: 3_000 }))
      .plan;
    await organiser.open(poll);
    const receipts = ballots.map(async (answers, at) => {
      const voter = await client.voter({ poll: poll.id, secret: plan.secrets[at] });
      return (await voter.cast(answers).finally(() => voter.close())).ballot;
    });
    return { id: poll.id, receipts: Promise.all(receipts) };
  };
  const [blank, ranked] = [
    [{ type: 'choice', options: [] }],
    [...choice(0), { type: 'ranking', ranks: [[0], [1]] }],
  ];
  const thin = await open(formOf('Thin', BOARD), 3, [ranked, ranked]);
  const quiet = await open(formOf('Quiet'), undefined, [choice(0), choice(2), blank, blank]);
  await open(formOf('Later'), undefined, []);
  const page = await visit('chromium', linkAt(net.url, publicLink('register', local.id, plan.id)));
  const [[receipt]] = await Promise.all([quiet.receipts, thin.receipts]);

  const { bytes: zip, path } =
    await test.step('the minutes wait for a count, and name a vote that is open', async () => {
      await Promise.all([thin, quiet].map(({ id }) => organiser.close(id)));
      await expect.poll(async () => (await client.poll(thin.id).status()).stage).not.toBe('open');
      await net.caughtUp();
      const saved = await download(page, 'Check and download the minutes');
      await expect(page.getByText('there was no result yet for “Later”.')).toBeVisible();
      await inspect(page);
      return saved;
    });
  const files = unzipSync(zip);
  const readable = strFromU8(files['minutes.html']).split('</style>')[1];
  expect(readable).toMatch(/are incomplete.*Thin.*No quorum.*No quorum.*Quiet.*Passed/s);
  expect(readable).toContain('One operator, “local”, runs all 4 relays');
  expect(readable).not.toMatch(/Elected|Winner|Failed/);

  await test.step('the verify page takes the zip and its records, with a member’s link', async () => {
    const [member] = organiser.links(plan, net.url);
    await page.goto(`${net.url}#verify`);
    await pickFile(page, Buffer.from(files['record-1.ostraka']));
    await compareWith(page, member);
    await expectScreen(page, PASSED);
    await expect(page.getByText('Register id, the same as in your link')).toBeVisible();
    await pickFile(page, zip);
    await expectScreen(page, ZIP_PASSED);
    await expect(page.getByText('The quorum is 3 ballots and the count has 2')).toBeVisible();
    for (const prompt of ['Thin?', 'Board']) await expect(resultOf(page, prompt)).toContainText('No quorum');
    await expect(resultOf(page, 'Quiet?')).toContainText(
      'PassedOf 4 ballots: 1 Yes, 0 No, 1 Abstain, 2 blank.',
    );
    expect(await rowsOf(resultOf(page, 'Quiet?'), 'Table of votes')).toEqual([
      'Yes | 1 | 100%',
      'No | 0 | 0%',
      'Abstain | 1 | –',
      'Blank | 2 | –',
    ]);
    await findReceipt(page, receipt);
    await expect(page.getByText(FOUND)).toBeVisible();
    await inspect(page);
    await page.setViewportSize(DESKTOP);
    await inspect(page);
    await page.evaluate(() => Object.assign(window, { print: () => undefined }));
    await button(page, 'Print for the minutes').click();
    await expect(page.locator('.sheet')).toContainText(/Every record.*No quorum.*Passed.*Signed for/);
    await page.evaluate(() => dispatchEvent(new Event('afterprint')));

    await pickFile(page, Buffer.from(files['minutes.html']));
    await expectScreen(page, 'This file was not checked');
    await inspect(page);
    for (const [id, title] of [
      [quiet.id, ZIP_PASSED],
      ['5a'.repeat(32), 'These minutes are of another list of members'],
    ]) {
      await page.goto(`${net.url}#verify/${local.id}/${id}`);
      await expectScreen(page, 'Check a record or minutes');
      await pickFile(page, zip);
      await expectScreen(page, title);
    }
  });

  await test.step('so does the command', async () => {
    const verify = (name: string, contents) => {
      writeFileSync(join(net.dir, name), zipSync(contents));
      return ostraka('verify', join(net.dir, name));
    };
    const [csv, record] = [join(net.dir, 'thin.csv'), files['record-2.ostraka']];
    const [{ json }, { stdout }, repacked, ...refused] = await Promise.all([
      ostraka('verify', path, '--network', local.id, '--receipt', receipt, '--export', csv, '--item', '1'),
      launch('verify', path).ended,
      verify('repacked.zip', { minutes: files, '__MACOSX/._record-1.ostraka': new Uint8Array(9) }),
      verify('changed.zip', { ...files, 'record-2.ostraka': record.with(-40, record.at(-40) ^ 1) }),
      verify('mixed.zip', { ...files, 'record-3.ostraka': frozen('v1').bytes('record.ostraka') }),
    ]);
    expect(json).toMatchObject({
      register: plan.id,
      records: [
        {
          outcome: 'no quorum',
          questions: [{}, { outcome: 'no quorum', winners: [], stages: [{ elected: [] }] }],
        },
        { outcome: 'passed', blank: 2, receipt: { counted: true } },
      ],
    });
    expect(stdout).toMatch(/^No quorum$.*^No quorum$.*^Passed: 1 Yes, 0 No, 1 Abstain, 2 blank/ms);
    expect(readFileSync(csv, 'utf8').match(/"Outcome","","no quorum"/g)).toHaveLength(2);
    // A fingerprint's words are random, and may include "winner".
    const told = stdout.replace(/^\s*Fingerprint.*$/gm, '') + readFileSync(csv, 'utf8');
    expect(told).not.toMatch(/elected|winner|failed/i);
    expect(repacked.json.records).toHaveLength(2);
    expect(refused).toMatchObject([
      { status: 1, json: { error: expect.stringContaining('(in record-2.ostraka)') } },
      { status: 2, json: { error: expect.stringContaining('not the minutes of one register') } },
    ]);
  });
});
