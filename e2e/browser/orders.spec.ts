/** Orders whose fate the organiser's page cannot know at first. */
import type { Page } from '@playwright/test';
import { decodeLink } from 'ostraka';
import { startTap } from '../support/tap.ts';
import type { Testnet } from '../support/testnet.ts';
import { standIns, withLogHalted } from './support/faults.ts';
import { DESKTOP, expect, PHONE, test } from './support/fixtures.ts';
import { createMeeting, floor, presence } from './support/meeting.ts';
import { button, expectScreen, field, inspect } from './support/pages.ts';
import { saveFirstCopy } from './support/register.ts';

const linkIn = async (page: Page, label: string) =>
  decodeLink(new URL(await field(page, label).inputValue()).hash.slice(1));

const expectUnconfirmed = (page: Page, purpose: string) =>
  expect(page.getByRole('alert')).toContainText(`Your order to ${purpose} is not confirmed yet`);

/** As if the order had been given an hour ago on the browser's only poll, and had never reached a relay. */
function leaveOldOrder(page: Page, order: object, purpose: string) {
  return page.evaluate(
    async (given) => {
      const ended = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve));
      const opening = indexedDB.open('ostraka-organiser');
      await ended(opening, 'success');
      const transaction = opening.result.transaction('issued', 'readwrite');
      const reading = transaction.objectStore('issued').openCursor();
      reading.onsuccess = () => reading.result.update({ ...reading.result.value, order: given });
      await ended(transaction, 'complete');
    },
    { order, purpose, givenAt: Date.now() - 3_600_000 },
  );
}

/** A page opened meanwhile reaches the relays through taps. */
async function withTaps({ local: { directory } }: Testnet, during: (taps) => Promise<void>) {
  const all = directory.addresses;
  const taps = await Promise.all(Object.values(all).map(([address]) => startTap(address)));
  standIns.push(...taps.map(({ address }) => address));
  directory.addresses = Object.fromEntries(Object.keys(all).map((relay, at) => [relay, [taps[at].address]]));
  try {
    await during(taps);
  } finally {
    directory.addresses = all;
    for (const tap of taps) tap.stop();
  }
}

test('an order whose answer is lost is not confirmed, and is settled after a reload', ({ net, visit }) =>
  withTaps(net, async (taps) => {
    const page = await visit('chromium', net.organiserLink, PHONE);
    await field(page, 'Title').fill('Gate');
    await field(page, 'Wording').fill('Shall we paint it?');
    await field(page, 'Number of voters').fill('3');
    await page.evaluate(() => {
      const note = () => {
        window.hasAlarmed ||= document.body.textContent.includes('not answering properly');
      };
      new MutationObserver(note).observe(document.body, {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    await button(page, 'Create poll').click();
    await expect(page.getByText('0 of 3 voted')).toBeVisible();
    expect(await page.evaluate(() => window.hasAlarmed)).toBe(false);
    const poll = net.client.poll((await linkIn(page, 'Results link')).poll);
    await button(page, 'Your polls').click();
    await page.getByRole('button', { name: /^Gate Open until/ }).click();

    await page.getByText('Extend or cancel').click();
    await field(page, 'New deadline').fill('2001-01-01T12:00');
    await button(page, 'Extend the deadline').click();
    await expect(page.getByRole('alert')).toContainText('Your order to extend the deadline was refused');

    await leaveOldOrder(page, { type: 'close', poll: poll.id }, 'close voting');
    await page.reload();
    await expect(page.getByRole('alert')).toContainText(/Your order to close voting was not done.*expired/);

    await page.getByText('Extend or cancel').click();
    await button(page, 'Cancel the poll').click();
    for (const tap of taps) tap.mute();
    await button(page, 'Cancel it for good').click();
    // A page that hears nothing cannot date its order, so this stands in for a copy that had left before.
    await net.organiser.cancel(poll.id);
    await page.reload();
    await expectUnconfirmed(page, 'cancel the poll');
    await inspect(page);
    for (const tap of taps) tap.mend();
    await expect(page.getByRole('region', { name: 'Turnout' })).toContainText('cancelled');
    await expect(page.getByRole('alert')).toHaveCount(0);
    await button(page, 'Your polls').click();
    await expect(page.getByRole('button', { name: /^Gate Cancelled on/ })).toBeVisible();
    await inspect(page);
  }));

test('a motion and an act of a chair outlast a stall and a reload, and are done once', async ({
  net,
  visit,
}) => {
  const [organiser, chair] = await Promise.all(
    [1, 2].map(() => visit('chromium', net.organiserLink, DESKTOP)),
  );
  await createMeeting(chair, ['Ash', 'Elm', 'Fir']);
  await button(chair, 'Open the meeting').click();

  await button(organiser, 'List your members first').click();
  await expectScreen(organiser, 'Your members');
  await field(organiser, 'Title').fill('Club');
  await field(organiser, 'List of members').fill(
    Array.from({ length: 21 }, (_, at) => `Plot ${at + 1}`).join('\n'),
  );
  await button(organiser, 'Save the members').click();

  await test.step('a register is not finished without a copy, even after a reload', async () => {
    await expectScreen(organiser, 'Save a copy of your members');
    await organiser.reload();
    await expectScreen(organiser, 'Save a copy of your members');
    await inspect(organiser);
    await saveFirstCopy(organiser);
  });

  await test.step('the list of members turns back when its last page empties', async () => {
    await button(organiser, 'Next').click();
    await organiser.getByLabel('Change Plot 21').click();
    await button(organiser, 'Remove').click();
    await button(organiser, 'Remove them').click();
    await expect(organiser.getByLabel(/^Link for/)).toHaveCount(20);
  });

  const register = net.client.register((await linkIn(organiser, 'Public link')).register);
  const links = await Promise.all([1, 2, 3].map((plot) => linkIn(organiser, `Link for Plot ${plot}`)));
  await button(organiser, 'New meeting').click();
  await field(organiser, 'Title').fill('Committee');
  await button(organiser, 'Create meeting').click();
  await button(organiser, 'Open the meeting').click();
  await presence(organiser).waitFor();
  await net.caughtUp();
  const [{ id: meeting }] = (await register.status()).meetings;
  await Promise.all(
    links.map(async ({ secret }) => {
      const member = await net.client.participant({ meeting, secret });
      await member.checkIn();
    }),
  );
  await expect(presence(organiser)).toContainText('3 of 20 present');
  await field(organiser, 'Time to vote').selectOption('10 minutes');
  await field(organiser, 'Wording of the motion').fill('First');
  await button(chair, 'Adjourn the meeting').click();
  await withLogHalted(net, async () => {
    await Promise.all([button(chair, 'Adjourn').click(), button(organiser, 'Put to the vote').click()]);
    await Promise.all([expectUnconfirmed(organiser, 'put the motion'), expectUnconfirmed(chair, 'adjourn')]);
    await inspect(organiser);
    await field(organiser, 'Wording of the motion').press('Enter');
    await Promise.all([organiser.reload(), chair.reload()]);
    await Promise.all([expectUnconfirmed(organiser, 'put the motion'), expectUnconfirmed(chair, 'adjourn')]);
  });
  await expect(floor(organiser).getByRole('heading')).toHaveText('First');
  await expect(chair.getByText('The meeting has ended')).toBeVisible();
  for (const page of [organiser, chair]) await expect(page.getByRole('alert')).toHaveCount(0);
  await net.caughtUp();
  expect((await (await net.client.meeting(meeting)).status()).items).toHaveLength(1);

  await test.step('the time stays, and a motion can be withdrawn', async () => {
    await expect(field(organiser, 'Time to vote')).toHaveValue('600');
    await organiser.getByText('Extend or cancel').click();
    await button(organiser, 'Cancel the poll').click();
    await button(organiser, 'Cancel it for good').click();
    await expect(floor(organiser)).toContainText('The chair withdrew this');
    await inspect(organiser);
  });
});
