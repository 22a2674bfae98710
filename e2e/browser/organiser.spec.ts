import { readFileSync } from 'node:fs';
import { encodeLink } from 'ostraka';
import { withReachable } from './support/faults.ts';
import { DESKTOP, expect, test } from './support/fixtures.ts';
import { button, expectScreen, field, inspect } from './support/pages.ts';

const NAMES = ['=1+1', 'Plot "B", east', ...Array.from({ length: 43 }, (_, index) => `Plot ${index + 3}`)];

test('neither a mistake, a reload nor an outage loses a draft or its links', async ({ net, visit }) => {
  const page = await visit('chromium', net.url, DESKTOP);
  await withReachable(net, 0, async () => {
    await page.goto(net.organiserLink);
    await field(page, 'Title').fill('Gate');
    await field(page, 'Wording').fill('Which colour?');
    await field(page, 'Kind of answer').selectOption('one');
    await field(page, 'Options').fill('Green\ngreen');
    await field(page, 'Use a list of members').check();
    await field(page, 'List of members').fill(NAMES.join('\n'));
    await button(page, 'Create poll').click();
    await expect(page.getByRole('alert')).toContainText('Question 1: "green" is listed twice');

    await expect(page.getByText('Draft saved')).toBeVisible();
    await page.reload();
    await expect(field(page, 'Options')).toHaveValue('Green\ngreen');
    await field(page, 'Options').fill('Green\nBlue');
    await button(page, 'Create poll').click();
    await expectScreen(page, 'Publishing your poll');
  });
  await page.reload();
  await expect(page.getByText('0 of 45 voted')).toBeVisible();

  await test.step('links are paged, found, copied and downloaded', async () => {
    const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await expect(page.getByLabel(/^Link for/)).toHaveCount(20);
    await button(page, 'Next').click();
    await expect(field(page, 'Link for Plot 21')).toBeVisible();
    await field(page, 'Find a voter by name or number').fill('east');
    await expect(page.getByLabel(/^Link for/)).toHaveCount(1);
    const link = await page.getByLabel(/^Link for/).inputValue();
    await page.getByRole('button', { name: 'Copy: Link for' }).click();
    await expect.poll(clipboard).toBe(link);
    await button(page, 'Copy all links').click();
    await expect.poll(async () => (await clipboard()).split('\n')[1]).toBe(`${NAMES[1]}: ${link}`);

    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Download as CSV').click(),
    ]);
    const rows = readFileSync(await download.path(), 'utf8')
      .trimEnd()
      .split('\r\n');
    expect(rows).toHaveLength(46);
    expect(rows[1]).toContain(`"1","'=1+1","","${net.url}#`);
    expect(rows[2]).toBe(`"2","Plot ""B"", east","","${link}"`);
  });

  await test.step('the home page leads back, and the links can be deleted', async () => {
    await page.goto(net.url);
    await page.getByRole('link', { name: 'Your polls as an organiser' }).click();
    await expect(button(page, 'New poll')).toBeVisible();
    await page.getByRole('button', { name: 'Gate' }).click();
    await button(page, 'Delete the links from this browser').click();
    await button(page, 'Delete the links').click();
    await expect(page.getByText('The links and names have been deleted')).toBeVisible();
    await expect(button(page, 'Close voting now')).toBeVisible();

    await button(page, 'Your polls').click();
    await button(page, 'Remove everything from this browser').click();
    await button(page, 'Remove everything').click();
    await expectScreen(page, 'Anonymous votes that anyone can check');
    await page.goto(net.organiserLink);
    await expect(field(page, 'Title')).toHaveValue('');
  });
});

test('an organiser whom no relay admits is told so, and keeps the draft', async ({ net, visit }) => {
  const link = encodeLink({ role: 'organiser', network: net.local.id, secret: '5a'.repeat(32) });
  const page = await visit('chromium', `${net.url}#${link}`);
  await field(page, 'Title').fill('Motion');
  await field(page, 'Wording').fill('Do you agree?');
  await field(page, 'Number of voters').fill('2');
  await button(page, 'Create poll').click();
  await expect(page.getByRole('alert')).toContainText('No relay has admitted this organiser');
  await button(page, 'Back to the editor').click();
  await button(page, 'Discard it').click();
  await expect(field(page, 'Wording')).toHaveValue('Do you agree?');
});

test('two tabs keep a draft each, and a statement stays with its candidate', async ({ net, visit }) => {
  const first = await visit('chromium', net.organiserLink);
  await field(first, 'Title').fill('Board');
  await field(first, 'Kind of answer').selectOption('one');
  await field(first, 'Options').fill('Ash\nBrich');
  await first.getByText('Add candidates’ statements').click();
  await field(first, 'Statement of Brich').fill('More hedges.');
  await field(first, 'Options').fill('Ash\nBirch');
  await expect(field(first, 'Statement of Birch')).toHaveValue('More hedges.');
  await field(first, 'Options').fill('Ash\nCedar');
  await expect(first.getByText('This statement has no candidate')).toBeVisible();
  await inspect(first);
  await field(first, 'Whose is it?').selectOption('Cedar');
  await expect(first.getByText('Draft saved')).toBeVisible();

  const second = await first.context().newPage();
  await second.goto(net.organiserLink);
  await expect(field(second, 'Statement of Cedar')).toHaveValue('More hedges.');
  await field(second, 'Title').fill('Auditors');
  await expect(second.getByText('Draft saved in this browser')).toBeVisible();
  await field(first, 'Title').fill('Board of 2030');
  await expect(first.getByText('Draft saved as a copy')).toBeVisible();
  await Promise.all([first.reload(), second.reload()]);
  await expect(field(first, 'Title')).toHaveValue('Board of 2030');
  await expect(field(second, 'Title')).toHaveValue('Auditors');

  const drafts = first.locator('.rows strong');
  await button(first, 'Your polls').click();
  await expect(drafts).toHaveText(['Board of 2030', 'Auditors']);
  await inspect(first);
  await drafts.last().click();
  await button(first, 'Delete the draft').click();
  await button(first, 'Delete it').click();
  await expect(drafts).toHaveText(['Board of 2030']);
});
