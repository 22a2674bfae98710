import { availableParallelism } from 'node:os';
import { encodeLink } from 'ostraka';
import { frozen } from '../fixtures/frozen.ts';
import { YES_NO } from '../support/testnet.ts';
import { withReachable } from './support/faults.ts';
import { expect, test } from './support/fixtures.ts';
import { button, expectScreen, fillIn } from './support/pages.ts';
import { checkRecord, pickFile } from './support/records.ts';

const OTHER = '5a'.repeat(32);

test('a link that cannot vote says why in plain words', async ({ net, visit }) => {
  const { id, secrets, links } = await net.openPoll(2);
  const scheduled = await net.openPoll(2, YES_NO, { opensAt: Date.now() + 1_800_000 });
  const altered = (change: object) =>
    `${net.url}#${encodeLink({ role: 'voter', network: net.local.id, poll: id, secret: secrets[0], ...change })}`;
  const page = await visit('chromium', net.url);
  await expectScreen(page, 'Anonymous votes that anyone can check');

  // Only the fragment changes, so one page follows all of these.
  for (const [link, title] of [
    [altered({ secret: OTHER }), 'This link cannot vote in this poll'],
    [links[0].slice(0, -9), 'This link is damaged'],
    [altered({ network: OTHER }), 'This link is not for this site'],
    [altered({ poll: OTHER }), 'There is no such poll'],
    [scheduled.links[0], 'Voting has not opened yet'],
  ]) {
    await page.goto(link);
    await expectScreen(page, title);
    await expect(page.getByRole('button')).toHaveCount(0);
  }
});

test('a late voter and a ballot that never left are told that they do not count', async ({ net, visit }) => {
  const { id, links } = await net.openPoll(2);
  const late = await visit('firefox', links[0]);
  await fillIn(late, [['Yes']]);

  await withReachable(net, 2, async () => {
    const stuck = await visit('chromium', links[1]);
    await fillIn(stuck, [['Yes']]);
    await button(stuck, 'Cast my vote').click();
    await expect(stuck.getByText('Sending anonymously needs three relays')).toBeVisible();
    await net.organiser.close(id);
    await expectScreen(stuck, 'Your vote was not counted');
  });

  await expectScreen(late, 'Voting has closed');
  await expect(late.getByText('It is too late to vote')).toBeVisible();
  await expect(button(late, 'Cast my vote')).toHaveCount(0);
  await expect(late.getByText('Nobody voted, so there is nothing to count')).toBeVisible();
  await checkRecord(late);
  await expect(late.getByText('The list of ballots is empty')).toBeVisible();
});

test('a browser that cannot store a ballot is told before the questions', async ({ net, visit }) => {
  const { links } = await net.openPoll(2);
  const page = await visit('chromium', net.url);
  // A database of a later version cannot be opened.
  await page.evaluate(
    () =>
      new Promise((resolve) =>
        indexedDB.open('ostraka-ballots', 99).addEventListener('success', () => resolve(0)),
      ),
  );
  await page.goto(links[0]);
  await expectScreen(page, 'This browser cannot save anything');
});

test('a large record is checked by several workers, or by one when the page is offline', async ({
  net,
  visit,
}) => {
  const padded = Buffer.concat([frozen('v1').bytes('record.ostraka'), Buffer.alloc(2 << 20)]);
  for (const offline of [true, false]) {
    const page = await visit('chromium', `${net.url}#verify`);
    await expect(page.getByLabel(/^Choose a record/)).toBeAttached();
    await page.context().setOffline(offline);
    const helpers: string[] = [];
    page.context().on('request', (request) => helpers.push(...(request.url().match(/helper-web/) ?? [])));
    await pickFile(page, padded);
    await expect(page.getByText(/something follows the end of the record/i)).toBeAttached();
    if (!offline && availableParallelism() > 1) expect(helpers).not.toEqual([]);
  }
});
