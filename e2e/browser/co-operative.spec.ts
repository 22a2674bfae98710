/** A co-operative elects its chair by an absolute majority of its shares, in two rounds. */

import { randomHex } from 'ostraka/transport';
import { choice } from '../support/testnet.ts';
import { workbook } from '../support/workbook.ts';
import { castAll, linkOf, mailedLinks, pickList, pollOn, withoutPrinter } from './support/elections.ts';
import { DESKTOP, expect, test } from './support/fixtures.ts';
import { castMotion, checkIn, offerMotion, presence, putMotion, recordProxy } from './support/meeting.ts';
import {
  button,
  closePoll,
  expectScreen,
  field,
  inspectBoth,
  resultOf,
  rowsOf,
  vote,
} from './support/pages.ts';
import { checkRecord } from './support/records.ts';
import { saveFirstCopy } from './support/register.ts';

test.use({ hasMailer: true });

const PROMPT = 'Who shall be chair?';
const ADDRESSES = Array.from({ length: 12 }, (_, at) => `holding${at + 1}@example.org`);
const SHARES = [1.25, 1.25, 1.25, 1.25, 2.5, 2.5, 2.5, 2.5, 4, 4, 4, 12.51];
const ballots = (options: string) => [...options].map((option) => choice(Number(option)));

test('most members are not most shares, and one press holds the run-off with the same links and weights', async ({
  net,
  visit,
  mailbox,
}) => {
  const page = await visit('chromium', net.organiserLink, DESKTOP);
  await field(page, 'Title').fill('Chair');
  await field(page, 'Wording').fill(PROMPT);
  await field(page, 'Kind of answer').selectOption('one');
  await field(page, 'Options').fill('Ash\nBirch\nCedar');
  await field(page, 'Majority needed').selectOption('Absolute majority (more than half)');
  await field(page, 'Use a list of members').check();
  await field(page, 'Choose a spreadsheet or CSV file').setInputFiles({
    name: 'members.xlsx',
    mimeType: 'application/octet-stream',
    buffer: workbook([
      ['Name', 'Email', 'Shares'],
      ...ADDRESSES.map((address, at) => [`Holding ${at + 1}`, address, SHARES[at] ?? 0]),
    ]),
  });
  await button(page, 'Weigh votes by “Shares”').click();
  await expect(page.getByText('The total weight is 3,951.')).toContainText('multiplied by 100');
  await expect(page.getByText('A total could show how these members voted')).toContainText('Holding 12');
  await field(page, 'Quorum by weight').fill('50%');
  await inspectBoth(page);
  await field(page, 'Contact').fill('clerk@example.org');
  await button(page, 'Create poll').click();
  await expect(page.getByRole('article', { name: 'The mail' })).toContainText('if there is a run-off');
  await button(page, 'Send 12 links').click();
  const links = await mailedLinks(mailbox, 'Your vote: Chair', ADDRESSES);
  const { register } = linkOf(links[0]);

  await test.step('the first round has no winner, on the screen or on paper', async () => {
    await castAll(net, await pollOn(page), links, ballots('000000002221'));
    await closePoll(page);
    const result = resultOf(page, PROMPT);
    await expect(result).toContainText(
      /Nobody has the majority.*takes 1,976 of 3,951 by weight\. Ash and Birch go to a run-off/,
    );
    expect(await rowsOf(result, 'Table of votes by weight')).toEqual([
      'Ash | 1,500 | 38%',
      'Birch | 1,251 | 31.7%',
      'Cedar | 1,200 | 30.4%',
    ]);
    await withoutPrinter(page);
    await page.getByText('Keep the result').click();
    await button(page, 'Print for the minutes').click();
    await expect(page.locator('.sheet')).toContainText('Nobody has the majority');
    await expect(page.locator('.sheet')).not.toContainText(/Winner|[Tt]his device|If yours differ/);
    await page.reload();
    await expect(page.getByRole('region', { name: 'Run-off' })).toContainText(`${PROMPT} Ash and Birch`);
    await inspectBoth(page);
  });

  await test.step('the first round’s links vote in the run-off', async () => {
    await button(page, 'Hold the run-off').click();
    await expectScreen(page, 'Chair (run-off)');
    expect(await mailedLinks(mailbox, 'Your vote: Chair (run-off)', ADDRESSES)).toEqual(links);
    const phone = await visit('chromium', links[11]);
    await expect(phone.getByText('Your vote has a weight of 1,251, out of 3,951 in all.')).toBeVisible();
    await expect(phone.getByText('a weight of at least 1,976 together')).toBeVisible();
    await expect(phone.getByText('may be able to work out how you voted')).toBeVisible();
    await inspectBoth(phone);
    await page.getByText(/^Add (voters|members)/).click();
    await field(page, 'List of members').fill('Holding 13 <holding13@example.org>');
    await field(page, 'Weight').fill('2.505');
    await button(page, 'Add them').click();
    await expect(page.getByRole('alert')).toContainText('Write 2505, or 2.5050');
    await field(page, 'Weight').fill('2,5');
    await button(page, 'Add them').click();
    await page.getByLabel('Change Holding 13').click();
    await expect(page.getByText('A weight cannot be edited in a published poll')).toBeVisible();
    await expect(
      page.getByRole('listitem').filter({ hasText: 'Holding 13' }).filter({ hasText: 'Weight 250' }),
    ).toBeVisible();
    await Promise.all([
      vote(phone, [['Birch']]),
      castAll(net, await pollOn(page), links, ballots('000000001')),
    ]);
    await button(page, 'See the round before').click();
    await button(page, 'Go to the run-off').click();
    await closePoll(page);
    await expect(resultOf(phone, PROMPT)).toContainText('Winner: Birch');
    expect(await rowsOf(resultOf(page, PROMPT), 'Table of votes by weight')).toEqual([
      'Birch | 1,651 | 52.4%',
      'Ash | 1,500 | 47.6%',
    ]);
    await expect(page.getByText('Their weight together is 3,151, out of 4,201')).toBeVisible();
    await checkRecord(page);
    await expect(page.getByRole('list', { name: 'What was checked' })).toContainText(
      'were added up correctly',
    );
    await page.getByText('Recount without a candidate', { exact: true }).click();
    await field(page, 'Birch').check();
    await button(page, 'Recount').click();
    await expect(page.getByRole('region', { name: 'Recount: not the declared result' })).toContainText(
      /It leaves out Birch.*Winner: Ash/,
    );
  });

  await test.step('the addresses are then erased, and no register shows', async () => {
    await expect.poll(() => net.organiser.mailer.preview(register).catch(String)).toContain('has erased');
    await button(page, 'Your polls').click();
    await expect(page.locator('.row-link strong')).toHaveText(['Chair (run-off)', 'Chair']);
  });
});

test('weights are asked about, rounded and copied, and never become equal votes unasked', async ({
  net,
  visit,
}) => {
  const page = await visit('chromium', net.organiserLink, DESKTOP);
  const refused = async (cause: string) => {
    await button(page, 'Create poll').click();
    await expect(page.getByRole('alert')).toContainText(cause);
  };
  const rows = ['Name;Shares', ...[...'ABCD'].map((name) => `${name}sh;1,000`), 'Elm;1,001'];
  await field(page, 'Title').fill('Roof');
  await field(page, 'Wording').fill('Mend the roof?');
  await field(page, 'Use a list of members').check();
  await pickList(page, rows);
  await button(page, 'Weigh votes by “Shares”').click();
  await refused('decimal mark');
  await button(page, 'Decimal comma: 1,000 is one').click();
  await button(page, 'Round the weights').click();
  await expect(page.getByText('The total weight is 5,000.')).toBeVisible();
  await button(page, 'Use the exact weights').click();

  await field(page, 'List of members').fill('Ash\nElm\nOak');
  await refused('the list now has no weights');
  await pickList(page, rows);
  await button(page, 'Weigh votes by “Shares”').click();
  await button(page, 'Decimal point: 1.000 is one').click();

  await field(page, 'Kind of answer').selectOption('ranked');
  await field(page, 'Options').fill('Slate\nTile\nThatch');
  await expect(page.getByText('A ranking or STAR cannot have weights')).toBeVisible();
  await refused('weight');
  await field(page, 'Kind of answer').selectOption('yesNo');
  await field(page, 'Majority needed').selectOption('twoThirds');
  await field(page, 'Majority counted').selectOption('both');
  await field(page, 'Quorum by weight').fill('3000');
  await button(page, 'Create poll').click();
  await expect(page.getByText('Weight 1,001')).toBeVisible();
  const { form, roll } = await net.client.poll(await pollOn(page)).status();
  expect(form).toMatchObject({ weighted: true, weightQuorum: 3_000, questions: [{ rule: { by: 'both' } }] });
  expect(roll.weight?.total).toBe(5_001);

  await button(page, 'Duplicate as a new draft').click();
  await expect(page.getByText('The total weight is 5,001.')).toBeVisible();
  await expect(field(page, 'Majority counted')).toHaveValue('both');
  await expect(field(page, 'Quorum by weight')).toHaveValue('3000');
});

test('a register’s weights are corrected and checked again, and its meeting has a quorum and a proxy by weight', async ({
  net,
  visit,
}) => {
  const page = await visit('chromium', net.organiserLink);
  const official = await net.client.official(randomHex(32));
  await button(page, 'List your members first').click();
  await field(page, 'Title').fill('Mill');
  await pickList(page, ['Name,Shares', 'Ash,1.5', 'Elm,1.5', 'Fir,1.5', 'Oak,one']);
  await button(page, 'Weigh votes by “Shares”').click();
  await field(page, 'Weight of Oak').fill('');
  await field(page, 'Weight of Oak').pressSequentially('1,5\n');
  await expect(page.getByText('The total weight is 60.')).toBeVisible();
  await page.getByText('Name officials', { exact: true }).click();
  await field(page, 'Public name').fill('Chair');
  await field(page, 'Their code').fill(official.code);
  await button(page, 'Save the members').click();
  await saveFirstCopy(page);
  await expect(page.getByText('The check found nobody')).toBeVisible();

  await page.getByLabel('Change Oak').click();
  const weight = field(page.locator('.member-change'), 'Weight');
  await expect(weight).toHaveValue('1.5');
  await weight.fill('5');
  await expect(page.getByRole('status').filter({ hasText: 'With this change' })).toContainText('voted: Oak,');
  await button(page, 'Save, and keep the link').click();
  await expect(page.getByText('Weight 50 (5 × 10)')).toBeVisible();
  await expect(page.getByText('Exact totals could give votes away')).toBeVisible();
  const links = await Promise.all(
    ['Ash', 'Elm', 'Fir'].map((name) => field(page, `Link for ${name}`).inputValue()),
  );

  await button(page, 'New meeting').click();
  await field(page, 'Title').fill('General meeting');
  await field(page, 'Quorum by weight').fill('96');
  await button(page, 'Create meeting').click();
  await expect(page.getByRole('alert')).toContainText('cannot be above 95');
  await field(page, 'Quorum by weight').fill('50%');
  await inspectBoth(page);
  await button(page, 'Create meeting').click();
  await button(page, 'Open the meeting').click();
  const meeting = await net.client.meeting(
    (await net.client.register(linkOf(links[0]).register).status()).meetings[0].id,
  );
  await presence(page).waitFor();
  await net.caughtUp();
  const phone = await checkIn(await visit('chromium', links[2]));
  const others = await Promise.all(
    links
      .slice(0, 2)
      .map((link) => net.client.participant({ meeting: meeting.id, secret: linkOf(link).secret })),
  );
  await Promise.all(others.map((member) => member.checkIn()));
  await expect(presence(page)).toContainText('No quorum: by weight 45 counted, 48 needed');
  await offerMotion(page, 'Sell the mill?');
  await expect(page.getByRole('alert')).toContainText('The meeting has no quorum');
  await button(page, 'Cancel').click();
  await recordProxy(page, 'Oak', 'Fir');
  await expect(presence(page)).toContainText('Quorum reached: by weight 95 counted');
  await expect(phone.getByText('You also vote for Oak (weight 50).')).toBeVisible();
  await expect.poll(async () => (await meeting.status()).headcount.votes).toBe(4);
  await inspectBoth(page);

  await putMotion(page, 'Sell the mill?');
  await castMotion(phone, 'Sell the mill?', 'No');
  await button(phone, 'Still to cast: Oak').click();
  await expect(phone.getByText('weight of 50, out of 95 in all')).toBeVisible();
  await castMotion(phone, 'Sell the mill?', 'Yes');
  const { poll } = (await meeting.status()).items[0].business;
  for (const member of others) {
    const voter = await net.client.voter({ poll, secret: member.state.votes[0][0].secret });
    await voter.cast(choice(1)).finally(() => voter.close());
  }
  await official.agree(poll, { type: 'end', poll });
  await expect(phone.locator('.result')).toContainText(/Passed.*50 Yes, 45 No/);

  await button(page, 'Your polls').click();
  await page.getByRole('button', { name: /^Mill/ }).click();
  await button(page, 'New poll').click();
  await field(page, 'Title').fill('Roof');
  await expect(page.getByText('A total could show how these members voted: Oak,')).toBeVisible();
  await field(page, 'Wording').fill('Mend the roof?');
  await field(page, 'Quorum by weight').fill('50%');
  await button(page, 'Preview').click();
  await expect(page.locator('main')).toContainText(
    /weight of Oak.*weight of 50, out of 95 in all.*at least 48.*how you voted.*Chair/,
  );
  await inspectBoth(page);
});
