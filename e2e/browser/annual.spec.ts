/** A secretary's year: from a spreadsheet to verified minutes. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { decodeLink } from 'ostraka';
import { ostraka } from '../support/cli.ts';
import { startMailServer } from '../support/mail.ts';
import { DESKTOP, expect, PHONE, test } from './support/fixtures.ts';
import { adjourn, castMotion, checkIn, floor, presence, putMotion } from './support/meeting.ts';
import {
  button,
  closePoll,
  download,
  expectScreen,
  field,
  inspect,
  RECORDED,
  resultOf,
  vote,
} from './support/pages.ts';
import { SAVE_KEY, saveKey } from './support/phone.ts';
import { checkRecord } from './support/records.ts';
import { saveFirstCopy } from './support/register.ts';

const LIST = [
  'Nom;Courriel',
  'Érable;erable@example.org',
  'Frêne;frene@example.org',
  'Chêne;chene@example.org',
];
const CANDIDATES = ['Ash', 'Birch', 'Cedar'];
const MOTION = 'Amend the statutes';
const WAITING = 'There is nothing to vote on yet';

test('a Windows-1252 list leads through mailed links and phones to verified minutes', async ({
  net,
  visit,
}) => {
  const organiser = await visit('chromium', net.organiserLink, DESKTOP);
  const requests: string[] = [];
  organiser.context().on('request', (request) => requests.push(request.url() + (request.postData() ?? '')));

  const links =
    await test.step('the secretary makes an enrolled register, adds a member and mails everyone', async () => {
      await button(organiser, 'List your members first').click();
      await expectScreen(organiser, 'Your members');
      await field(organiser, 'Title').fill('Garden society');
      const buffer = Buffer.from(LIST.join('\r\n'), 'latin1');
      await field(organiser, 'Choose a spreadsheet or CSV file').setInputFiles({
        name: 'list.csv',
        mimeType: 'text/csv',
        buffer,
      });
      await expect(field(organiser, 'Members as read')).toContainText('Érable');
      await field(organiser, 'Who makes the voting keys').selectOption('enrolled');
      await inspect(organiser);
      await button(organiser, 'Save the members').click();
      await saveFirstCopy(organiser);
      await organiser.getByText('Add members').click();
      await field(organiser, 'List of members').fill('Again <FRENE@example.org>');
      await button(organiser, 'Add them').click();
      await expect(organiser.getByRole('alert')).toContainText('is a member already');
      await field(organiser, 'List of members').fill('Orme <orme@example.org>');
      await button(organiser, 'Add them').click();
      await expect(organiser.getByText('0 of 4 have enrolled')).toBeVisible();

      const [{ path }, server] = [await download(organiser, 'Download as CSV'), await startMailServer()];
      process.env.OSTRAKA_SMTP = server.url;
      const mailing = ['--from', 'club@example.org', '--subject', 'Annual meeting', '--per-minute', '600'];
      expect((await ostraka('invite', path, ...mailing).finally(server.stop)).json.sent).toBe(4);
      expect(server.mails[1].to).toEqual([{ name: 'Frêne', address: 'frene@example.org' }]);
      return server.mails.map(({ text }) => /http\S+/.exec(text)[0]);
    });

  const [first, second, third] = await Promise.all([
    visit('chromium', links[0], PHONE, { hasTouch: true }),
    visit('firefox', links[1]),
    visit('chromium', links[2]),
  ]);
  await test.step('three enrol once they have a copy, and a key moves to another device', async () => {
    const { register } = decodeLink(new URL(links[0]).hash.slice(1));
    await button(first, 'Make my key').waitFor();
    await inspect(first);
    await Promise.all([first, second, third].map((page) => button(page, 'Make my key').click()));
    await expectScreen(first, SAVE_KEY);
    await inspect(first);
    expect(await net.client.register(register).status()).toMatchObject({ enrolments: 0 });
    await download(first, 'Download my key');
    await expect(organiser.getByText('1 of 4 have enrolled')).toBeVisible();
    await first.reload();
    await expectScreen(first, SAVE_KEY);
    await first.getByText('Show my key as a link').click();
    await inspect(first);
    await button(first, 'I have saved my copy').click();
    await second.getByText('Show my key as a link').click();
    const another = await second.locator('.own-key .address').innerText();
    await button(second, 'I have saved my copy').click();
    const saved = await saveKey(third);
    await expect(organiser.getByText('3 of 4 have enrolled')).toBeVisible();
    await expect(first.getByText('This device made your key')).toBeVisible();
    await inspect(first);

    await third.goto(links[1]);
    await button(third, 'Make my key').click();
    await expectScreen(third, 'This invitation has been used');
    await field(third, 'The link in your saved key').fill(saved);
    await button(third, 'Use this key').click();
    await expect(third.getByRole('alert')).toContainText('not the key that was made with this invitation');
    await inspect(third);
    await field(third, 'The link in your saved key').fill(another);
    await button(third, 'Use this key').click();
    await button(third, 'It is mine: use it on this device').click();
    await expectScreen(third, WAITING);
    await third.reload();
    await expect(third.getByText('Whoever has a copy of this key')).toBeVisible();
    await third.close();
  });

  await test.step('at a meeting, whoever enrols at the door can vote', async () => {
    await button(organiser, 'New meeting').click();
    await field(organiser, 'Title').fill('Spring meeting');
    await button(organiser, 'Create meeting').click();
    await button(organiser, 'Open the meeting').click();
    await Promise.all([first, second].map(checkIn));
    const late = await visit('chromium', links[3]);
    await button(late, 'Make my key').click();
    await saveKey(late);
    await checkIn(late);
    await expect(presence(organiser)).toContainText('3 of 4 present');
    await organiser.getByText('Answers: yes, no or abstain').click();
    await field(organiser, 'Majority needed').selectOption('twoThirds');
    await putMotion(organiser, MOTION);
    await Promise.all([first, second, late].map((page, at) => castMotion(page, MOTION, at ? 'Yes' : 'No')));
    await closePoll(organiser);
    for (const shown of [floor(organiser), second.locator('.result')])
      await expect(shown).toContainText('PassedOf 3 ballots: 2 Yes, 1 No');
    await late.close();
    await adjourn(organiser);
    await expectScreen(first, 'The meeting has ended');
    await button(organiser, 'Your polls').click();
    await organiser.getByRole('button', { name: /^Garden society/ }).click();
  });

  await test.step('the board election is previewed, leaves out a replaced link, and is extended', async () => {
    for (const [name, left] of [
      ['Chêne', 3],
      ['Orme', 2],
    ]) {
      await organiser.getByLabel(`Change ${name}`).click();
      await button(organiser, 'Give a new link').click();
      await button(organiser, 'Replace it').click();
      await expect(organiser.getByText(`${left} of 4 have enrolled`)).toBeVisible();
    }
    await button(organiser, 'New poll').click();
    await field(organiser, 'Title').fill('Board');
    await field(organiser, 'Wording').fill('Who shall serve?');
    await field(organiser, 'Kind of answer').selectOption('ranked');
    await field(organiser, 'Options').fill(CANDIDATES.join('\n'));
    await field(organiser, 'Counting method').selectOption('stv');
    await field(organiser, 'Show each voter the options in a random order').check();
    await organiser.getByText('Add candidates’ statements').click();
    await field(organiser, 'Statement of Birch').fill('More <b>hedges</b>.');
    await inspect(organiser);
    await button(organiser, 'Preview').click();
    await button(organiser, 'Start').click();
    await organiser.getByText('About Birch').click();
    await expect(organiser.getByText('More <b>hedges</b>.')).toBeVisible();
    await button(organiser, 'Back to the editor').click();
    await button(organiser, 'Create poll').click();
    await expect(organiser.getByText('0 of 2 voted')).toBeVisible();

    await button(organiser, 'See or change the members').click();
    await organiser.getByLabel('Change Orme').click();
    await button(organiser, 'Remove').click();
    await button(organiser, 'Remove them').click();
    await organiser.getByText('Orme was removed').waitFor();
    await organiser.reload();
    await expect(organiser.getByRole('alert')).toContainText(
      /not all of its open polls.*Board.*from the next poll/,
    );
    await inspect(organiser);
    await button(organiser, 'I have read this').click();
    await expect(organiser.getByRole('alert')).toHaveCount(0);
    await organiser.goBack();

    await organiser.getByText('Extend or cancel').click();
    await field(organiser, 'New deadline').fill(
      new Date(Date.now() + 30 * 86_400_000).toISOString().slice(0, 16),
    );
    await button(organiser, 'Extend the deadline').click();
    await expect(first.getByText('the organiser moved the deadline')).toBeVisible();

    await button(first, 'Start').tap();
    for (const name of ['Cedar', 'Birch']) await button(first, `Rank ${name}`).tap();
    await button(first, 'Move Birch up').tap();
    await first.getByText('About Birch').tap();
    await inspect(first);
    for (const name of ['Review', 'Cast my vote']) await button(first, name).tap();
    await Promise.all([expectScreen(first, RECORDED), vote(second, [['Birch', 'Ash']])]);
    await closePoll(organiser);
    await expect(resultOf(first, 'Who shall serve?')).toContainText('Winner: Birch');
  });

  await test.step('the result is printed and exported, and the minutes verify', async () => {
    await checkRecord(organiser);
    await organiser.getByText('Keep the result').click();
    await organiser.evaluate(() => Object.assign(window, { print: () => undefined }));
    await button(organiser, 'Print for the minutes').click();
    await expect(organiser.locator('.sheet')).toContainText(
      /Board.*moved the deadline.*Winner: Birch.*passed every check/,
    );
    await organiser.emulateMedia({ media: 'print' });
    await inspect(organiser);
    await organiser.emulateMedia({ media: 'screen' });
    const saved = async (format: string) =>
      (await download(organiser, `Download ${format}`)).bytes.toString();
    expect(await saved('BLT')).toBe(
      '3 1\n1 2 1 0\n1 2 3 0\n0\n"Ash"\n"Birch"\n"Cedar"\n"Who shall serve?"\n',
    );
    expect(JSON.parse(await saved('JSON')).winners).toEqual(['Birch']);
    expect(await saved('CSV')).toContain('"Who shall serve?","Stage 1: first preferences","Birch","2"');

    await button(organiser, 'Your polls').click();
    await inspect(organiser);
    await organiser.getByRole('button', { name: /^Garden society/ }).click();
    const files = unzipSync((await download(organiser, 'Check and download the minutes')).bytes);
    expect(strFromU8(files['minutes.html'])).toMatch(/Board.*Winner: Birch/s);
    const record = join(net.dir, 'board.ostraka');
    writeFileSync(record, files['record-1.ostraka']);
    expect((await ostraka('verify', record, '--network', net.local.id)).json).toMatchObject({
      winners: ['Birch'],
      extensions: [{}],
    });
  });
  expect(requests.join()).not.toContain('example.org');
});
