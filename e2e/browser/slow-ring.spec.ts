import type { Page } from '@playwright/test';
import { encodeLink } from 'ostraka';
import { YES_NO } from '../support/testnet.ts';
import { expect, PHONE, test } from './support/fixtures.ts';
import { LARGE_RING, withRingHeld } from './support/held-ring.ts';
import { button, expectScreen, field, fillIn, inspect, inspectBoth, RECORDED } from './support/pages.ts';
import { storedBallots } from './support/stored-ballots.ts';

const MAKER = 'The organiser made your link';
const SENDING = 'Sending your vote';

let poll: { id: string; links: string[] };

test.beforeAll(async ({ net }) => {
  poll = await net.openPoll(LARGE_RING, YES_NO, { ringSize: LARGE_RING });
  await net.caughtUp();
});

test('the welcome comes before the ring, and stays in place when it learns who made the link', async ({
  net,
  visit,
}) => {
  // So tall that the button follows the text, and does not stick to the window's edge.
  const page = await visit('chromium', 'about:blank', { ...PHONE, height: 1_400 });
  let before: unknown;
  await withRingHeld(net, async () => {
    await page.goto(poll.links[0]);
    await expectScreen(page, YES_NO.title);
    await expect(page.getByText(MAKER)).toHaveCount(0);
    await inspectBoth(page);
    before = await button(page, 'Start').boundingBox();
  });
  await expect(page.getByText(MAKER)).toBeVisible();
  expect(await button(page, 'Start').boundingBox()).toEqual(before);
  await inspectBoth(page);

  await withRingHeld(net, async () => {
    await page.reload();
    await button(page, 'Start').click();
    await field(page, 'No').check();
  });
  await button(page, 'Back').click();
  await expect(page.getByText(MAKER)).toBeVisible();
  await button(page, 'Start').click();
  await expect(field(page, 'No')).toBeChecked();
});

test('a cast waits for the ring, and a link that has voted or cannot vote signs nothing', async ({
  net,
  visit,
}) => {
  const castEarly = async (page: Page): Promise<void> => {
    await button(page, 'Cast my vote').click();
    await expectScreen(page, SENDING);
    expect(await storedBallots(page)).toEqual([]);
  };
  const page = await visit('chromium', 'about:blank');
  await withRingHeld(net, async ({ cut }) => {
    await page.goto(poll.links[1]);
    await fillIn(page, [['Yes']]);
    await page.reload();
    await expect(page.getByRole('listitem').getByRole('paragraph')).toHaveText(['Yes']);
    cut();
    await expect(page.getByText('Cannot reach the relays')).toBeVisible();
    await inspect(page);
    await castEarly(page);
    await inspect(page);
  });
  await expectScreen(page, RECORDED);

  await withRingHeld(net, async ({ asked }) => {
    await page.reload();
    await asked;
    await inspect(page);
    await expect(page.getByRole('button')).toHaveCount(0);
  });
  await expectScreen(page, RECORDED);

  const outsider = encodeLink({
    role: 'voter',
    network: net.local.id,
    poll: poll.id,
    secret: '5a'.repeat(32),
  });
  for (const [link, title] of [
    [poll.links[1], 'This link has already voted'],
    [`${net.url}#${outsider}`, 'This link cannot vote in this poll'],
  ]) {
    const other = await visit('chromium', 'about:blank');
    await withRingHeld(net, async () => {
      await other.goto(link);
      await fillIn(other, [['No']]);
      await castEarly(other);
    });
    await expectScreen(other, title);
    await inspect(other);
    expect(await storedBallots(other)).toEqual([]);
  }
  expect(await net.client.poll(poll.id).status()).toMatchObject({ voted: 1 });
});
