/** An annual general meeting, from its agenda to its verified minutes. */
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { strFromU8, unzipSync, zipSync } from 'fflate';
import { ostraka } from '../support/cli.ts';
import { DESKTOP, expect, test } from './support/fixtures.ts';
import {
  adjourn,
  CHECKED_IN,
  castMotion,
  certified,
  checkIn,
  createMeeting,
  floor,
  presence,
  recordProxy,
} from './support/meeting.ts';
import { button, closePoll, download, expectScreen, field, inspect, inspectBoth } from './support/pages.ts';
import { pickFile } from './support/records.ts';

/** No other test on this network has these words, since the relays' files are searched for them. */
const NAMES = ['Almond', 'Bramble', 'Cherry', 'Dogwood', 'Hawthorn', 'Laurel', 'Quince', 'Walnut'];
const PLACE = 'The potting shed';
const MOTION = 'Amend the statutes <img src=x onerror=alert(1)>';
const TEXT = 'Each plot shall have a water butt, and its tenant shall keep it covered. '.repeat(20);
const AMENDMENT = 'Strike the word “covered”';
const NOTE = 'The treasurer’s report was read.';
const ELECTION = 'Treasurer';
const LOT = 'Who audits the accounts';
const BEAMER = { width: 1280, height: 720 };

/** Nothing of the hall lies outside the window, or is cut off by its box. */
async function expectFits(projector: Page) {
  const overflow = () =>
    projector.locator('.hall').evaluate((hall) =>
      [...hall.querySelectorAll('h2, p, li, figure')]
        .filter((element) => element.checkVisibility())
        .filter((element) => {
          const [own, box] = [element, element.closest('.fit') ?? hall].map((it) =>
            it.getBoundingClientRect(),
          );
          return own.bottom > Math.min(innerHeight, box.bottom) + 1 || own.right > innerWidth + 1;
        })
        .map(({ textContent }) => textContent),
    );
  await expect.poll(overflow).toEqual([]);
  await inspect(projector);
}

test('a secretary holds an annual general meeting, and its minutes verify', async ({ net, visit }) => {
  const chair = await visit('chromium', net.organiserLink, DESKTOP);
  const kind = (name: string) => button(chair.getByRole('group', { name: 'Kind of item' }), name).click();
  const links = await createMeeting(chair, NAMES, {
    Place: PLACE,
    Chair: 'Hornbeam',
    Quorum: '50%',
    'Most proxies for one holder': '1',
  });
  const [almond, bramble, cherry] = await Promise.all(
    links.slice(0, 3).map((link) => visit('chromium', link)),
  );

  await test.step('before: an agenda, and proxies within their cap', async () => {
    await field(chair, 'Wording of the motion').fill(MOTION);
    await chair.getByText('Answers: yes, no or abstain').click();
    await chair.locator('.business textarea').first().fill(TEXT);
    await field(chair, 'Majority needed').selectOption('twoThirds');
    await button(chair, 'Add to the agenda').click();
    await chair.getByText(`1. ${MOTION}`).waitFor();
    await kind('Election');
    await field(chair, 'Who or what is to be chosen').fill(ELECTION);
    await field(chair, 'Options').fill('Ash\nOak\nYew');
    await field(chair, 'Majority needed').selectOption('simple');
    await button(chair, 'Add to the agenda').click();

    await recordProxy(chair, 'Laurel', 'Almond');
    await expect(chair.getByText('Almond votes for Laurel')).toBeVisible();
    await recordProxy(chair, 'Quince', 'Almond');
    await expect(chair.getByRole('alert')).toContainText('Almond already holds 1 proxy');
    await chair.reload();
    await expect(chair.getByText(`2. ${ELECTION}`)).toBeVisible();
    await expectScreen(almond, 'The meeting has not opened yet');
    await expect(almond.getByText('You also vote for Laurel.')).toBeVisible();
    await inspectBoth(chair);
  });

  const projector = await visit('chromium', await field(chair, 'Public link').inputValue(), BEAMER);

  await test.step('members check in, and the chair sees who, and the quorum', async () => {
    await button(chair, 'Open the meeting').click();
    await expectScreen(almond, 'Check in to the meeting');
    await inspect(almond);
    await Promise.all([almond, bramble].map(checkIn));
    for (const page of [chair, projector])
      await expect(presence(page)).toContainText(/2 of 8 present.*1 more by proxy.*No quorum: 3 counted, 4/);
    await expectFits(projector);
    await checkIn(cherry);
    await expectScreen(cherry, CHECKED_IN);
    await chair.getByText('Record someone who has no device').click();
    await field(chair, 'Member').selectOption({ label: 'Dogwood' });
    await button(chair, 'Record as present').click();
    await expect(presence(chair).getByRole('listitem')).toHaveText([
      ...NAMES.slice(0, 3),
      'Dogwood (no device)',
    ]);
    await expect(presence(projector)).toContainText('Quorum reached');
    await expect(projector.getByText('Almond')).toHaveCount(0);
    await inspectBoth(chair);
  });

  await test.step('an amendment comes before its motion, by a show of hands', async () => {
    await chair.getByLabel(`Amend this motion: ${MOTION}`).click();
    await field(chair, 'Wording of the motion').fill(AMENDMENT);
    await inspectBoth(chair);
    await kind('Show of hands');
    await field(chair, 'Outcome').selectOption('Failed');
    await field(chair, 'For').fill('1');
    await field(chair, 'Against').fill('40');
    await button(chair, 'Record it').click();
    await expect(chair.getByRole('alert')).toContainText('5');
    await field(chair, 'Against').fill('4');
    await button(chair, 'Record it').click();
    await expect(floor(projector)).toContainText(
      /Strike.*It amends: Amend the statutes.*water butt.*Failed.*1 for, 4 against/,
    );
    await expectFits(projector);
  });

  await test.step('a motion is put to those present, and a proxy votes under the giver’s name', async () => {
    await chair.getByLabel(`Take up: ${MOTION}`).click();
    await field(chair, 'Time to vote').selectOption('10 minutes');
    await button(chair, 'Put to the vote').click();
    await expect(projector.getByRole('timer')).toBeVisible();
    await expectFits(projector);
    await expectScreen(bramble, MOTION);
    await expect(button(bramble, 'Cast my vote')).toBeInViewport();
    await button(bramble, 'Cast my vote').click();
    await expect(bramble.getByText('Your whole ballot is blank')).toBeInViewport();
    await inspect(bramble);
    await Promise.all([almond, bramble].map((page) => castMotion(page, MOTION, 'Yes')));
    await cherry.reload();
    await castMotion(cherry, MOTION, 'No');
    await inspect(almond);
    await button(almond, 'Still to cast: Laurel').click();
    await castMotion(almond, MOTION, 'Yes');
    await inspect(chair);
    await closePoll(chair);
    for (const page of [chair, projector])
      await expect(floor(page)).toContainText(/PassedOf 4 ballots: 3 Yes, 1 No.*Counted by the relays/);
    await expectFits(projector);
  });

  await test.step('a note is minuted', async () => {
    await kind('Note');
    await field(chair, 'Note for the minutes').fill(NOTE);
    await button(chair, 'Add the note').click();
    await expect(chair.getByRole('region', { name: 'All items' })).toContainText(NOTE);
  });

  const laurel = await visit('chromium', links[5]);
  await test.step('a proxy ends when its giver comes, and a member leaves', async () => {
    await expect(laurel.getByText('Almond holds your proxy')).toBeVisible();
    await inspect(laurel);
    await checkIn(laurel);
    await expect(chair.getByText('Ended when the giver came')).toBeVisible();
    await expect(almond.getByText('You also vote for')).toHaveCount(0);
    await button(cherry, 'Leave the meeting').click();
    await button(cherry, 'Leave').click();
    await expect(presence(chair)).toContainText(/4 of 8 present.*Have left: 1/);
  });

  await test.step('an election has its run-off, and a lot is drawn', async () => {
    const voters = [almond, bramble, laurel];
    await chair.getByLabel(`Take up: ${ELECTION}`).click();
    await button(chair, 'Put to the vote').click();
    await expect(floor(projector).getByRole('listitem')).toHaveText(['Ash', 'Oak', 'Yew']);
    await expectFits(projector);
    await Promise.all(voters.map((page, at) => castMotion(page, ELECTION, ['Ash', 'Oak', 'Yew'][at])));
    await expectScreen(cherry, 'Check in to the meeting');
    await closePoll(chair);
    await button(floor(chair), 'Hold the run-off').click();
    await expect(floor(projector)).toContainText('run-off after item 4');
    const second = await floor(projector).locator('h2').innerText();
    await Promise.all(voters.map((page) => castMotion(page, second, 'Oak')));
    await closePoll(chair);
    await expect(floor(projector)).toContainText('Winner: Oak');
    await expectFits(projector);

    await kind('Lots');
    await field(chair, 'What the lots are for').fill(LOT);
    await button(chair, 'Enter everyone present, by member number').click();
    await button(chair, 'Draw the lots').click();
    const [[named], ...others] = await Promise.all(
      [chair, projector, bramble].map((page) => certified(page, LOT, 'relays')),
    );
    expect(named).toMatch(/^Member \d \((Almond|Bramble|Dogwood|Laurel)\)$/);
    for (const shown of others) expect(shown).toEqual([named.replace(/ \(.*/, '')]);
    await expect(bramble.locator('.items .finding')).toContainText([
      'Drawn by lot',
      'Winner: Oak',
      'Passed',
      'Failed',
    ]);
    await inspect(bramble);
  });

  await test.step('one file holds the minutes, with the names that no relay has', async () => {
    await adjourn(chair);
    await expectScreen(almond, 'The meeting has ended');
    const { path, bytes } = await download(chair, 'Download the minutes');
    await inspectBoth(chair);
    const { status, json } = await ostraka('verify', path, '--network', net.local.id);
    expect(status).toBe(0);
    expect(json).toMatchObject({
      place: PLACE,
      chair: 'Hornbeam',
      proxies: [{ giver: 'Laurel', holder: 'Almond', state: 'giverCame' }],
      items: [
        { title: expect.stringContaining(AMENDMENT), carried: false, hands: { for: 1, against: 4 } },
        { title: MOTION, audited: true, headcount: { represented: { heads: 1 }, isQuorate: true } },
        { title: NOTE },
        { title: ELECTION },
        { follows: { kind: 'runoff', of: 4 }, audited: true },
        { title: LOT, winners: [expect.stringMatching(/^Member \d$/)] },
      ],
    });
    expect(json.attendance.map(({ name }) => name).toSorted()).toEqual([...NAMES.slice(0, 4), 'Laurel']);

    const files = unzipSync(bytes);
    const readable = strFromU8(files['minutes.html']);
    for (const part of [PLACE, 'Hornbeam', 'Dogwood', NOTE, '&lt;img src=x'])
      expect(readable).toContain(part);
    expect(readable).not.toContain('<img');
    const { 'record-2.ostraka': record } = files;
    const altered = join(net.dir, 'altered.zip');
    writeFileSync(altered, zipSync({ ...files, 'record-2.ostraka': record.with(-40, record.at(-40) ^ 1) }));
    expect((await ostraka('verify', altered)).status).toBe(1);

    await bramble.goto(
      await bramble.getByRole('link', { name: 'Check minutes' }).evaluate((link) => link.href),
    );
    await pickFile(bramble, bytes);
    await expectScreen(bramble, 'The minutes pass every check');
    await expect(bramble.getByText(PLACE)).toBeVisible();
    await inspectBoth(bramble);

    const ownCopy = Buffer.from((await download(almond, 'Download the minutes')).bytes);
    const databases = globSync(join(net.dir, '**/*.{sqlite,db}*')).map((file) => readFileSync(file));
    expect(databases.some((stored) => stored.includes(AMENDMENT))).toBe(true);
    for (const stored of [ownCopy, ...databases])
      for (const secret of [...NAMES, PLACE, 'Hornbeam', NOTE])
        expect(stored.includes(secret), secret).toBe(false);
  });
});
