import { proofParts } from 'ostraka';
import { withForger, withLogHalted } from './support/faults.ts';
import { DESKTOP, expect, PHONE, test } from './support/fixtures.ts';
import { button, expectScreen, field, inspect } from './support/pages.ts';

test('the dashboard names a relay that alters a share, and shows only true rounds', async ({
  net,
  visit,
}) => {
  await withForger(net, 2, async () => {
    const page = await visit('chromium', net.url, PHONE, { hasTouch: true });
    await page.getByRole('link', { name: 'Watch the beacon' }).click();
    await expect(page.getByText(net.local.id)).toBeVisible();
    const alarm = page.getByRole('alert').filter({ hasText: 'served a false proof' });
    await expect(alarm).toContainText('The relay “local 2” served a false proof');
    await expect(alarm).toContainText('set of shares');
    await expect(page.getByRole('row', { name: /^local 2/ })).toHaveText(/False proof––$/);
    await expect(page.getByRole('img', { name: /^Median/ })).toBeVisible();

    const recent = page.getByRole('region', { name: 'Recent rounds' }).getByRole('listitem');
    for (const row of await recent.allInnerTexts()) {
      const [round, randomness, mark] = row.split(/\s+/);
      expect([randomness, mark]).toEqual([(await net.client.round(Number(round))).randomness, 'Verified']);
    }

    // A finger aims at a row, and lands a round later.
    const renew = button(page, 'Show the latest rounds');
    await renew.scrollIntoViewIfNeeded();
    const [aimed, box] = [
      Number.parseInt(await recent.last().innerText(), 10),
      await recent.last().boundingBox(),
    ];
    const latest = page.getByRole('region', { name: 'Latest round' });
    await expect(latest).not.toContainText((await net.client.round(aimed)).randomness);
    await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    await expect(page).toHaveURL(`${net.url}#beacon/${aimed}`);
    await renew.tap();
    await expect(recent.last().getByRole('link')).not.toHaveAttribute('href', `#beacon/${aimed}`);

    const lookup = page.getByRole('region', { name: 'Look up a round' });
    const first = await net.client.round(1);
    await field(lookup, 'Round number').fill('1');
    await button(lookup, 'Look up').click();
    await expect(lookup).toContainText(first.randomness);
    await expect(page).toHaveURL(`${net.url}#beacon/1`);
    await lookup.getByText('The proof', { exact: true }).click();
    await expect(lookup.getByText(proofParts(first.proof).commitment)).toBeVisible();
    await inspect(page);

    await page.goto(`${net.url}#beacon/${'5a'.repeat(32)}`);
    await expectScreen(page, 'This link is not for this site');
  });
});

test('a stall is shown with the silent relays, and the dashboard recovers by itself', async ({
  net,
  visit,
}) => {
  const page = await visit('chromium', `${net.url}#beacon/${net.local.id}`, DESKTOP);
  const latest = page.getByRole('region', { name: 'Latest round' });
  const lookup = page.getByRole('region', { name: 'Look up a round' });
  await expect(latest).toContainText('Verified');

  let next = 0;
  await withLogHalted(net, async () => {
    await expect(page.getByRole('alert')).toHaveText(
      /The beacon has stalled.*Not answering: local 0 and local 1/,
    );
    next = Number(/Round (\d+)/.exec(await latest.innerText())[1]) + 1;
    await page.goto(`${net.url}#beacon/${net.local.id}/${next}`);
    await expect(lookup).toContainText(`Round ${next} has not happened yet`);
  });

  await expect(lookup).toContainText('Verified');
  await expect(lookup).toContainText((await net.client.round(next)).randomness);
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(page.getByRole('cell', { name: 'Up', exact: true })).toHaveCount(4);
});
