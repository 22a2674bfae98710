import { ostraka } from '../support/cli.ts';
import { DESKTOP, expect, PHONE, test } from './support/fixtures.ts';
import { button, download, field, inspect } from './support/pages.ts';

const LIST = [
  'Nom;Courriel;Voix;Ville',
  'Érable;erable@example.org;3;Lyon',
  'Frêne;frene@example.org;1;Metz',
  'Frêne bis;FRENE@example.org;1;Metz',
  'Chêne;;1;Nice',
  'Orme;erable@example.org;1;Lyon',
];

test('a list with problems becomes links, a printed card and a backup', async ({ net, visit }) => {
  const page = await visit('chromium', net.organiserLink, DESKTOP);
  const requests: string[] = [];
  page.context().on('request', (request) => requests.push(request.url() + (request.postData() ?? '')));
  await field(page, 'Title').fill('Hedge');
  await field(page, 'Wording').fill('Shall we plant one?');
  await field(page, 'Use a list of members').check();
  const buffer = Buffer.from(LIST.join('\r\n'), 'latin1');
  await field(page, 'Choose a spreadsheet or CSV file').setInputFiles({
    name: 'list.csv',
    mimeType: 'text/csv',
    buffer,
  });
  await expect(field(page, 'Members as read')).toContainText('Érable erable@example.org');
  await expect(field(page, 'Problems').getByRole('listitem')).toHaveText([
    /Line 4 is left out.*line 3/,
    /Line 5 is kept/,
    /Line 6 is left out.*line 2/,
  ]);
  await button(page, 'Create poll').click();
  await expect(page.getByRole('alert')).toContainText('Some rows of the list have problems');

  await test.step('columns and shared addresses are the organiser’s to settle', async () => {
    await page.getByText('Change how the list is read').click();
    await page.setViewportSize(PHONE);
    await inspect(page);
    await page.setViewportSize(DESKTOP);
    await field(page, 'Ville').selectOption('last');
    await expect(field(page, 'Members as read')).toContainText('Érable Lyon');
    await field(page, 'Ville').selectOption('unused');
    await button(page, 'One person').first().click();
    await expect(field(page, 'Notes on the list')).toContainText('"Frêne bis" is the person on line 3');
    await button(page, 'Two people, a link each').click();
    await expect(field(page, 'Notes on the list')).toContainText('2 members share a mailbox');
    await field(page, 'Go on as shown').check();
    await button(page, 'Create poll').click();
    await expect(page.getByRole('alert')).toContainText('“Voix” in the list may give members different');
    await page.reload();
    await button(page, 'Give each member one vote').click();
    await expect(page.getByText('Not used: “Voix”, “Ville”', { exact: true })).toBeVisible();
    await inspect(page);
  });
  await field(page, 'Go on as shown').check();
  await button(page, 'Create poll').click();
  await expect(page.getByText('0 of 4 voted')).toBeVisible();

  await page.evaluate(() => Object.assign(window, { print: () => undefined }));
  await button(page, 'Print for those with no address').click();
  await expect(page.locator('.slips h2')).toHaveText(['Chêne']);

  await inspect(page);

  await test.step('a backup opens in the command, and restores the same links in Firefox', async () => {
    const words = 'érable frêne chêne orme';
    await page.getByText('Make a backup before you send the links').click();
    for (const label of ['Passphrase', 'Passphrase again']) await field(page, label).fill(words);
    const backup = await download(page, 'Download a backup');
    process.env.OSTRAKA_PASSPHRASE = words;
    expect((await ostraka('poll', 'list', '--data', backup.path)).json.votes).toMatchObject([
      { title: 'Hedge', hasLinks: true },
    ]);

    const other = await visit('firefox', net.url);
    await other.getByRole('link', { name: 'Restore a backup' }).click();
    await field(other, 'Choose the backup').setInputFiles(backup.path);
    await field(other, 'Passphrase').fill('another passphrase');
    await button(other, 'Restore').click();
    await expect(other.getByRole('alert')).toContainText('The passphrase is wrong');
    await inspect(other);
    await field(other, 'Passphrase').fill(words);
    await button(other, 'Restore').click();
    await other.getByRole('button', { name: 'Hedge' }).click();
    await expect(field(other, 'Link for Chêne')).toHaveValue(
      await field(page, 'Link for Chêne').inputValue(),
    );
    await expect(other.getByText('Make a backup before')).toHaveCount(0);
  });
  expect(requests.join()).not.toContain('example.org');
});
