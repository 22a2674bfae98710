import type { Page } from '@playwright/test';
import type { Engine } from './support/engines.ts';
import { withLogHalted, withReachable } from './support/faults.ts';
import { expect, test } from './support/fixtures.ts';
import { button, expectScreen, fillIn, RECORDED, receiptCode } from './support/pages.ts';
import { storedBallots } from './support/stored-ballots.ts';

const SENDING = 'Sending your vote';

const inBoth = <T>(task: (engine: Engine, voter: number) => Promise<T>) =>
  Promise.all([task('chromium', 0), task('firefox', 1)]);

test('after a reload, a signed ballot is sent as it was', async ({ net, visit }) => {
  const { id, links } = await net.openPoll(2);
  const voters: { page: Page; signed: string[] }[] = [];
  // Two relays are enough to read the list and so to sign, and too few to send.
  await withReachable(net, 2, async () => {
    await inBoth(async (engine, voter) => {
      const page = await visit(engine, links[voter]);
      await fillIn(page, [['No']]);
      await button(page, 'Cast my vote').click();
      await expect(page.getByText('Sending anonymously needs three relays')).toBeVisible();
      const signed = await storedBallots(page);
      expect(signed).toHaveLength(1);
      await page.reload();
      await expectScreen(page, SENDING);
      await expect(page.getByText('It is not recorded yet')).toBeVisible();
      voters.push({ page, signed });
    });
    expect(await net.client.poll(id).status()).toMatchObject({ voted: 0 });
  });
  for (const { page, signed } of voters) {
    await expectScreen(page, RECORDED);
    expect(await storedBallots(page)).toEqual(signed);
    expect(await page.evaluate(() => sessionStorage.length), 'answers left behind').toBe(0);
  }
  await net.caughtUp();
  expect(await net.client.poll(id).status()).toMatchObject({ voted: 2, traced: 0 });
});

test('a cast during an outage survives a reload, and two tabs sign one ballot', async ({ net, visit }) => {
  const { id, links } = await net.openPoll(3);
  const pairs = await inBoth(async (engine, voter) => {
    const first = await visit(engine, links[voter]);
    await fillIn(first, [['Yes']]);
    const second = await first.context().newPage();
    await second.goto(links[voter]);
    await fillIn(second, [['No']]);
    return [first, second];
  });
  const alone = await visit('chromium', links[2]);
  await fillIn(alone, [['Abstain']]);

  await withLogHalted(net, async () => {
    for (const page of [...pairs.flat(), alone]) {
      await page.bringToFront();
      await expect(page.getByText('The relays have fallen behind')).toBeVisible();
      await button(page, 'Cast my vote').click();
      await expectScreen(page, SENDING);
    }
    expect(await storedBallots(alone)).toEqual([]);
    await withReachable(net, 0, async () => {
      const reloaded = [pairs[1][1], alone];
      await Promise.all(reloaded.map((page) => page.reload()));
      for (const page of reloaded) await expectScreen(page, 'Cannot reach the relays');
    });
  });

  await expectScreen(alone, RECORDED);
  for (const tabs of pairs) {
    const codes = [];
    for (const page of tabs) {
      await page.bringToFront();
      await expectScreen(page, RECORDED);
      codes.push(await receiptCode(page));
    }
    expect(codes[0]).toBe(codes[1]);
  }
  await net.organiser.close(id);
  const { tally, traced } = await net.client.poll(id).result();
  expect({ ballots: tally.ballots, traced }).toEqual({ ballots: 3, traced: [] });
  expect(tally.questions[0].count.totals[2], 'the abstention cast before the reload').toBe(1);
});
