/** A secretary whose links the mailer makes, from the pasted list to the result. */
import type { Page } from '@playwright/test';
import { decodeLink, keptVote, lockOrganiserFile } from 'ostraka';
import { refusal } from '../support/mail.ts';
import { choice, type Testnet, YES_NO } from '../support/testnet.ts';
import { withoutPrinter } from './support/elections.ts';
import { DESKTOP, expect, test } from './support/fixtures.ts';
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
import { saveFirstCopy } from './support/register.ts';
import { hasWebKit, NO_WEBKIT, startWebKit } from './support/webkit.ts';

test.use({ hasMailer: true });
// An earlier file may have used the same mailbox.
test.beforeAll(({ mailbox }) => {
  for (const seen of [mailbox.mails, mailbox.asked]) seen.length = 0;
});

const TITLE = 'A <b>new</b> hedge';
const CONVENER = 'The garden committee';
const CONTACT = 'clerk@example.org';

const addressOf = (name: string) => `${name.toLowerCase()}@example.org`;
const listOf = (names: string[]) => names.map((name) => `${name};${addressOf(name)}`).join('\n');
const linkOf = (address: string) => decodeLink(new URL(address).hash.slice(1));
const rowOf = (page: Page, name: string) =>
  page.locator('.link-list > li').filter({ has: page.getByLabel(`Change ${name}`, { exact: true }) });
const mailCard = (page: Page) => page.getByRole('region', { name: 'Mail' });
const sees = (page: Page, text: string | RegExp) => expect(page.getByText(text).first()).toBeVisible();
const local = (time: number) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function readerOf({ mails }) {
  const all = (name: string, subject: string) =>
    mails.filter((mail) => mail.recipients.includes(addressOf(name)) && mail.subject.startsWith(subject));
  async function nth(name: string, subject: string, number = 1) {
    await expect
      .poll(() => all(name, subject).length, `${subject} to ${name}`)
      .toBeGreaterThanOrEqual(number);
    const { text } = all(name, subject)[number - 1];
    return { text, link: /^http\S+$/m.exec(text)?.[0] };
  }
  return { all, nth };
}

async function cast({ client }: Testnet, poll: string, link: string, option = 0) {
  const voter = await client.voter({ poll, secret: linkOf(link).secret });
  await voter.cast(choice(option)).finally(() => voter.close());
}

/** Stops at the question, and gives its dialog. */
async function ask(page: Page, name: string, what: 'Give a new link' | 'Remove', email?: string) {
  await field(page, `Change ${name}`).click();
  if (email) await field(rowOf(page, name), 'Mail address').fill(email);
  await button(rowOf(page, name), what).click();
  return page.getByRole('dialog');
}

test('a pasted list is mailed, changed while the poll is open, and counted', async ({
  net,
  visit,
  mailbox,
}) => {
  const mail = readerOf(mailbox);
  const plots = Array.from({ length: 16 }, (_, at) => `Plot${at + 1}`);
  mailbox.rules.onRecipient = (address) =>
    ({
      'dee@exmaple.org': refusal(550, 'No such user here'),
      'will@example.org': refusal(452, 'Mailbox is full'),
    })[address];
  const page = await visit('chromium', net.organiserLink, DESKTOP);
  const cut = (route: string) => page.context().route(`**/mailer/v1/${route}`, (request) => request.abort());
  const mend = () => page.context().unrouteAll();

  await test.step('the editor asks who is asking, and keeps that through a mistake and a reload', async () => {
    await field(page, 'Title').fill(TITLE);
    await field(page, 'Wording').fill('Shall we plant it?');
    await field(page, 'List of members').fill(
      [
        'Name;Email',
        listOf(['Ann', 'Ben', 'Cy']),
        'Dee;dee@exmaple.org',
        'Eve;',
        listOf(['Will', ...plots]),
      ].join('\n'),
    );
    await field(page, 'Go on as shown').check();
    await field(page, 'Who is asking').fill(CONVENER);
    await field(page, 'Language of the mail').selectOption('de');
    await page.getByText('Privacy options').click();
    await expect(field(page, 'Make the links here, and hand them out myself')).not.toBeChecked();
    await field(page, 'Remind only those who have not voted').check();
    await button(page, 'Create poll').click();
    await expect(page.getByRole('alert')).toContainText('Give a contact');
    await inspectBoth(page);
    await sees(page, 'Draft saved');
    await page.reload();
    await field(page, 'Contact').fill(CONTACT);
    await button(page, 'Preview').click();
    await sees(page, `gives their name as “${CONVENER}”`);
    await sees(page, 'The mail service made your link');
    await button(page, 'Back to the editor').click();
    await button(page, 'Create poll').click();
    await sees(page, '0 of 22 voted');
  });
  const resultsLink = await field(page, 'Results link').inputValue();
  const { poll } = linkOf(resultsLink);
  const words = await net.client.poll(poll).fingerprint();

  await test.step('she reads the mail, changes it, and sends one to herself', async () => {
    const preview = page.getByRole('article', { name: 'The mail' });
    await expect(preview).toContainText(`Ihre Stimme: ${TITLE}Guten Tag Ann,`);
    await page.getByText('Add a message').click();
    await field(page, 'Your message').fill('Please <i>do</i> vote.');
    await field(page, 'Language of the mail').selectOption('en');
    await button(page, 'Send 21 links').click();
    await expect(page.getByRole('alert')).toContainText('Choose “Save the mail” first');
    await button(page, 'Save the mail').click();
    for (const part of ['> Please <i>do</i> vote.', words, CONVENER, CONTACT])
      await expect(preview).toContainText(part);
    await expect(page.locator('.fingerprint strong')).toHaveText(words);
    await field(page, 'Your own address').fill('clerk');
    await button(page, 'Send me a test').click();
    await sees(page, 'The test was not sent');
    await inspectBoth(page);
    await field(page, 'Your own address').fill(CONTACT);
    await button(page, 'Send me a test').click();
    expect(await mail.nth('clerk', 'Test:')).toEqual({
      text: expect.stringContaining(words),
      link: undefined,
    });
    expect(mailbox.asked).toEqual([CONTACT]);
  });

  await test.step('she presses Send, and sees who was sent, is waiting or was refused', async () => {
    await cut('send');
    await button(page, 'Send 21 links').click();
    await expect(page.getByRole('alert')).toContainText('Sending is not confirmed');
    await mend();
    await button(page, 'Send 21 links').click();
    await expect(mailCard(page)).toContainText('19 sent, 1 waiting, 1 refused.');
    await page.reload();
    await expect(rowOf(page, 'Dee')).toContainText(/Refused.*550/);
    await expect(rowOf(page, 'Will')).toContainText(/Waiting.*452/);
    await inspectBoth(page);
    await field(page, 'Show').selectOption('refused');
    await expect(page.locator('.link-list > li')).toHaveText([/^Dee/]);
    await field(page, 'Show').selectOption('all');
    await field(page, 'Find a voter by name, address or number').fill('plot16@');
    await button(page, 'Send again to Plot16').click();
    await expect(rowOf(page, 'Plot16')).toContainText('Sent again');
    expect((await mail.nth('Plot16', 'Your vote:', 2)).link).toBe(
      (await mail.nth('Plot16', 'Your vote:')).link,
    );
    await field(page, 'Find a voter by name, address or number').fill('');
  });

  await test.step('the only link that she has is the card’s, which has the six words', async () => {
    await expect(rowOf(page, 'Ann')).toBeVisible();
    await expect(page.getByLabel(/^Link for/)).toHaveCount(1);
    await page.evaluate(() => Object.assign(window, { print: () => undefined }));
    await button(page, 'Print 1 card').click();
    await expect(page.locator('.slips section')).toHaveText([new RegExp(`^Eve.*${words}$`)]);
    await page.emulateMedia({ media: 'print' });
    await inspectBoth(page);
    await page.emulateMedia({ media: 'screen' });
  });

  const phone = await visit('chromium', await field(page, 'Link for Eve').inputValue());
  await test.step('two vote, closing now would open nothing, and the others are reminded', async () => {
    await sees(phone, 'The organiser made your link');
    await vote(phone, [['No']]);
    await phone.goto((await mail.nth('Ann', 'Your vote:')).link);
    await sees(phone, 'The mail service made your link');
    await vote(phone, [['No']]);
    await sees(page, '2 of 22 voted');
    await button(page, 'Close voting now').click();
    await expect(page.getByRole('dialog')).toContainText(
      'It has 2 ballots and needs 3, so nothing will be opened',
    );
    await button(page.getByRole('dialog'), 'Cancel').click();

    await page.getByText('Reminders', { exact: true }).click();
    await field(page, 'Remind on').fill('2001-01-01T12:00');
    await button(page, 'Schedule it').click();
    await expect(page.getByRole('alert')).toContainText('That time has passed');
    await field(page, 'Remind on').fill(local(Date.now() + 86_400_000));
    await button(page, 'Schedule it').click();
    await button(page, 'Take it back').waitFor();
    await button(page, 'Remind now').click();
    await button(page, 'Send it').click();
    await expect(field(page, 'Reminders').getByRole('listitem')).toHaveText([/^(Due|Sent)/, /^Scheduled/]);
    await inspectBoth(page);
    await button(page, 'Take it back').click();
    await expect(field(page, 'Reminders').getByRole('listitem')).toHaveCount(1);
    for (const name of ['Ben', 'Cy', ...plots]) await mail.nth(name, 'Reminder:');
  });

  await test.step('a voter is added, a name is corrected, and a wrong address gets a new link', async () => {
    await page.getByText('Add voters').click();
    await field(page, 'List of members').fill('Ben <ben@example.org>');
    await button(page, 'Add them').click();
    await expect(page.getByRole('alert')).toContainText('is a member already');
    await field(page, 'List of members').fill('Fay <fay@example.org>');
    await button(page, 'Add them').click();
    await sees(page, 'They were added');
    await page.getByText('Add voters').click();
    await field(page, 'Change Plot1').click();
    await field(rowOf(page, 'Plot1'), 'Name').fill('Gus');
    await button(page, 'Save, and keep the link').click();
    await sees(page, 'The correction is saved');
    await expect(rowOf(page, 'Gus')).toContainText('Sent');
    const question = await ask(page, 'Dee', 'Give a new link', addressOf('Dee'));
    await expect(button(page, 'Save, and keep the link')).toHaveCount(0);
    await button(question, 'Replace it').click();
    await expect(rowOf(page, 'Dee')).toContainText(/dee@example.org.*Sent/);
  });

  await test.step('a link that has voted is replaced, through a lost connection and a reload', async () => {
    const question = await ask(page, 'Ann', 'Give a new link');
    await expect(question).toContainText(
      /that ballot is struck.*This is public.*at most 3 ballots be struck, and has struck 0/,
    );
    await inspectBoth(page);
    await cut('retire');
    await button(question, 'Replace it').click();
    await expectScreen(phone, 'This link was replaced');
    await button(page, 'Your polls').click();
    await page.getByRole('button', { name: 'A change to its list is not finished' }).click();
    await page.reload();
    await expect(page.getByRole('alert')).toContainText('Your change to the list is not confirmed yet');
    await inspectBoth(page);
    await mend();
    await sees(page, 'The change that you began is finished');
    expect((await mail.nth('Ann', 'Your link no longer works:')).text).toContain('It is not counted');
    expect(mail.all('Ann', 'Reminder:')).toEqual([]);
  });

  await test.step('two who voted are removed, and at the cap a fourth change is refused', async () => {
    await Promise.all(
      ['Ben', 'Cy'].map(async (name) => cast(net, poll, (await mail.nth(name, 'Your vote:')).link, 1)),
    );
    for (const name of ['Ben', 'Cy']) {
      await button(await ask(page, name, 'Remove'), 'Remove them').click();
      await sees(page, `${name} was removed`);
      await expect(rowOf(page, name)).toHaveCount(0);
    }
    await button(await ask(page, 'Eve', 'Remove'), 'Remove them').click();
    await expect(rowOf(page, 'Eve').getByRole('alert')).toContainText(
      /Nothing was changed.*At most 3 ballots.*old link stays valid/,
    );
    await inspectBoth(page);
  });

  await test.step('a voter asks for a lost link, and the result has every change', async () => {
    await phone.goto(resultsLink);
    await phone.getByText('Lost your link?').click();
    await field(phone, 'Your email address').fill(addressOf('Plot1'));
    await button(phone, 'Send my link again').click();
    const again = await mail.nth('Plot1', 'Your link again:');
    expect(again.text).toContain('Hello Gus,');
    const fresh = [
      mail.nth('Ann', 'Your vote:', 2),
      mail.nth('Dee', 'Your vote:'),
      mail.nth('Fay', 'Your vote:'),
    ];
    await Promise.all([again, ...(await Promise.all(fresh))].map(({ link }) => cast(net, poll, link)));
    await sees(page, '5 of 21 voted');
    await closePoll(page);
    expect(await rowsOf(resultOf(page, 'Shall we plant it?'), 'Table of votes')).toEqual([
      'Yes | 4 | 80%',
      'No | 1 | 20%',
      'Abstain | 0 | –',
    ]);
    await sees(page, 'began with 22 voters and now has 21: 1 added, 2 removed. Links replaced: 2.');
    await sees(page, 'Ballots struck with their links: 3.');
    await expect(page.getByLabel(/^(Change|Send again to) /)).toHaveCount(0);
    await inspectBoth(page);
  });

  await test.step('the next poll remembers her, and may have links of her own', async () => {
    await button(page, 'Your polls').click();
    await button(page, 'New poll').click();
    await field(page, 'Title').fill('Gate');
    await field(page, 'Wording').fill('Shall we paint it?');
    await field(page, 'List of members').fill(listOf(['Hal', 'Ida']));
    await expect(field(page, 'Who is asking')).toHaveValue(CONVENER);
    await expect(field(page, 'Contact')).toHaveValue(CONTACT);
    await page.getByText('Privacy options').click();
    await field(page, 'Make the links here, and hand them out myself').check();
    await field(page, 'Fewest ballots to open').fill('1');
    await button(page, 'Create poll').click();
    await expect(page.getByLabel(/^Link for/)).toHaveCount(2);
    const status = await net.client
      .poll(linkOf(await field(page, 'Results link').inputValue()).poll)
      .status();
    expect([status.minimum, status.convener, status.mailer]).toEqual([1, CONVENER, undefined]);
  });

  await test.step('its duplicate has her own links too, which she and the cards keep for a run-off', async () => {
    await button(page, 'Duplicate as a new draft').click();
    await field(page, 'Kind of answer').selectOption('one');
    await field(page, 'Options').fill('Red');
    await field(page, 'Majority needed').selectOption('Simple majority (more than half)');
    await expect(page.getByText('one press makes a run-off')).toHaveCount(0);
    await field(page, 'Options').fill('Red\nGreen');
    await button(page, 'Create poll').click();
    await sees(page, 'keep them in this browser until the last round is over');
    await sees(page, 'Add voters');
    await withoutPrinter(page);
    await button(page, 'Print QR codes').click();
    await expect(page.locator('.sheet')).toContainText(
      /^Hal.*the same code leads to it, with another fingerprint/,
    );
  });
});

test('a register’s members are told of its poll, change while it is open, and are erased', async ({
  net,
  visit,
  mailbox,
}) => {
  const mail = readerOf(mailbox);
  const page = await visit('chromium', net.organiserLink, DESKTOP);
  await button(page, 'List your members first').click();
  await expectScreen(page, 'Your members');
  await field(page, 'Title').fill('Club');
  await field(page, 'List of members').fill(listOf(['Jo', 'Kit', 'Lou']));
  await field(page, 'Who is asking').fill(CONVENER);
  await field(page, 'Contact').fill(CONTACT);
  await inspectBoth(page);
  await button(page, 'Save the members').click();
  await saveFirstCopy(page);
  await expect(page.getByRole('article', { name: 'The mail' })).toContainText('Your voting link: Club');
  await inspectBoth(page);
  await button(page, 'Send 3 links').click();
  await expect(mailCard(page)).toContainText('3 sent.');
  const { link } = await mail.nth('Jo', 'Your voting link: Club');
  const { register } = linkOf(link);

  await button(page, 'New poll').click();
  await expectScreen(page, 'New poll');
  await field(page, 'Title').fill('Budget');
  await field(page, 'Wording').fill('Do you approve it?');
  await button(page, 'Create poll').click();
  await sees(page, 'The mail service tells each member of this poll');
  await inspectBoth(page);
  const { poll } = linkOf(await field(page, 'Results link').inputValue());
  expect((await mail.nth('Jo', 'Your vote: Budget')).link).toBe(link);
  await cast(net, poll, link);

  await page.reload();
  await button(page, 'See or change the members').click();
  const question = await ask(page, 'Jo', 'Give a new link', addressOf('Max'));
  await expect(question).toContainText(/also in polls that are open.*struck.*2%/);
  await button(question, 'Replace it').click();
  await sees(page, 'The link of Jo was replaced');
  await page.getByText('Add members').click();
  await field(page, 'List of members').fill('Ned');
  await button(page, 'Add them').click();
  const card = await field(page, 'Link for Ned').inputValue();
  await Promise.all(
    [card, (await mail.nth('Max', 'Your vote: Budget')).link].map((it) => cast(net, poll, it)),
  );
  await net.caughtUp();
  expect(await net.client.poll(poll).status()).toMatchObject({
    convener: CONVENER,
    voters: 4,
    voted: 2,
    roll: { added: 1, replaced: 1, struck: 1 },
  });
  expect(mail.all('Kit', 'Your vote: Budget')).toHaveLength(1);

  const deleteIt = async () => {
    await button(page, 'Delete this list').click();
    await button(page, 'Delete it for good').click();
  };
  await deleteIt();
  await expect(page.getByRole('alert')).toContainText(/was not deleted.*close or cancel the open poll/);
  await inspectBoth(page);
  await net.organiser.cancel(poll);
  await deleteIt();
  await expectScreen(page, 'Your polls');
  await expect(page.getByRole('button', { name: /^Club/ })).toHaveCount(0);
  await expect(net.organiser.mailer.preview(register)).rejects.toThrow('has erased');
});

test('a plan of version 1 goes back to the editor, and a discarded one is erased at the mailer', async ({
  net,
  visit,
}) => {
  const [names, closesAt] = [['Oz, the "Great"', 'Pam', 'Quin'], Date.now() + 3_600_000];
  const people = names.map((name, at) => ({ name, email: `old${at}@example.org` }));
  const { safeguards: _, ...terms } = net.organiser.plan({
    form: { ...YES_NO, title: 'Early' },
    voters: 3,
    closesAt,
  });
  const early = { plan: { ...terms, version: 1 as const }, names, emails: people.map(({ email }) => email) };
  const mailed = await net.organiser.planMailed({ form: { ...YES_NO, title: 'Altered' }, closesAt }, people);
  mailed.plan.closesAt += 1;
  const passphrase = 'ash birch cedar elm';
  const backup = await lockOrganiserFile(
    { link: net.organiserLink, votes: [early, mailed].map(keptVote), draws: [] },
    passphrase,
  );

  const page = await visit('chromium', `${net.url}#restore`, DESKTOP);
  const buffer = Buffer.from(await backup.arrayBuffer());
  await field(page, 'Choose the backup').setInputFiles({
    name: 'backup',
    mimeType: 'application/octet-stream',
    buffer,
  });
  await field(page, 'Passphrase').fill(passphrase);
  await button(page, 'Restore').click();
  await page.getByRole('button', { name: /^Altered/ }).click();
  await button(page, 'Back to the editor').click();
  await button(page, 'Discard it').click();
  await expectScreen(page, 'New poll');
  await expect(net.organiser.mailer.preview(mailed.plan.nonce)).rejects.toThrow('has erased');

  await button(page, 'Your polls').click();
  await page.getByRole('button', { name: /^Early/ }).click();
  await expectScreen(page, 'Plan this poll again');
  await inspectBoth(page);
  await button(page, 'Open it in the editor').click();
  await expect(field(page, 'Wording')).toHaveValue(YES_NO.questions[0].prompt);
  await field(page, 'Contact').fill(CONTACT);
  await button(page, 'Create poll').click();
  await expect(rowOf(page, names[0])).toContainText(/old0@example.org.*Not sent/);
  await button(page, 'Your polls').click();
  await expect(page.locator('.rows .row-link')).toHaveText([/^Early.*Nothing has been mailed/]);
});

// Its worker loads the code for mailed lists on demand, and WebKit treats a worker's modules in its own way.
test('a secretary mails a poll from WebKit', async ({ net, mailbox }) => {
  test.skip(!hasWebKit, NO_WEBKIT);
  await using webkit = await startWebKit();
  const { driver, press, sees } = webkit;
  await driver.get(net.organiserLink);
  await sees('Who is asking');
  const type = (label: string, text: string) =>
    driver.findElement({ xpath: `//label[.="${label}"]/following-sibling::*[1]` }).sendKeys(text);
  await type('Title', 'Pond');
  await type('Wording', 'Shall we dig one?');
  await type('List of members', ['Rex', 'Sue'].map(addressOf).join(', '));
  await sees('2 with a mail address');
  await type('Contact', CONTACT);
  await press('Create poll');
  await sees('No link has been mailed');
  await sees('[the personal link]');
  await press('Send 2 links');
  await sees('2 sent.');
  expect(readerOf(mailbox).all('Rex', 'Your vote: Pond')).toHaveLength(1);
});
