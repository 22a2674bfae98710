import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { splitDrawLink } from 'ostraka';
import { alterDraw } from '../support/draws.ts';
import { DESKTOP, expect, test } from './support/fixtures.ts';
import { button, expectScreen, field, inspect } from './support/pages.ts';

const NAMES = ['Plot one', 'Allée Nord', '<img src=x onerror=alert(1)>', 'حديقة', 'W'.repeat(200)];

const namesIn = (page: Page, name: string) => page.getByRole('region', { name }).locator('bdi');

test('a draw made in Chromium is verified in Firefox, and an altered one is refused', async ({
  net,
  visit,
}) => {
  const [organiser, entrant] = await Promise.all([
    visit('chromium', net.organiserLink, DESKTOP),
    visit('firefox', net.url),
  ]);
  await button(organiser, 'Make a draw instead').click();
  await field(organiser, 'Names').fill('Plot one\n\nPlot  one');
  await button(organiser, 'Create draw').click();
  await expect(organiser.getByRole('alert')).toContainText('Line 3: "Plot one" is also on line 1');

  await field(organiser, 'Choose a file of names').setInputFiles({
    name: 'names.txt',
    mimeType: 'text/plain',
    buffer: Buffer.from(`\uFEFF${NAMES.join(' \r\n\r\n')}`, 'utf16le'),
  });
  await expect(field(organiser, 'Names')).toHaveValue(NAMES.join('\n'));
  await inspect(organiser);
  await field(organiser, 'Title').fill('Greenhouse');
  await field(organiser, 'Number of winners').fill('2');
  await field(organiser, 'When').selectOption('0');
  await button(organiser, 'Create draw').click();
  await expectScreen(organiser, 'Greenhouse');
  const link = await field(organiser, 'Draw link').inputValue();

  await entrant.goto(link);
  await expect(entrant.getByText('convinces only people who had it before its round')).toBeVisible();
  const { winners, order } = await net.client.draw(splitDrawLink(link).fragment).result();
  expect(order.toSorted()).toEqual(NAMES.toSorted());
  await organiser.reload();
  for (const page of [entrant, organiser]) {
    await expect(page.getByText('Checked on this device')).toBeVisible();
    await expect(namesIn(page, 'Winners')).toHaveText(winners);
    await expect(namesIn(page, 'Everyone else')).toHaveText(order.slice(2));
  }
  await inspect(entrant);

  const [download] = await Promise.all([
    organiser.waitForEvent('download'),
    button(organiser, 'Download as a file').click(),
  ]);
  const buffer = readFileSync(await download.path());
  await organiser.goto(`${net.url}#draw`);
  await field(organiser, 'Choose a draw’s file').setInputFiles({
    name: 'draw.txt',
    mimeType: 'text/plain',
    buffer,
  });
  await expect(namesIn(organiser, 'Winners')).toHaveText(winners);

  await organiser.goto(link.slice(0, -9));
  await expectScreen(organiser, 'This link is damaged');
  await entrant.goto(alterDraw(link, 'Plot one', 'Plot two'));
  await expectScreen(entrant, 'There is no such draw');
  await expect(entrant.getByText('Plot two')).toHaveCount(0);
});
