/** What a voter and an observer see of a poll whose votes and links change. */
import type { Page } from '@playwright/test';
import { decodeLink, encodeLink, type Form, linkAt, publicLink } from 'ostraka';
import { MailerLog } from 'ostraka/mailer-log';
import { choice, YES_NO } from '../support/testnet.ts';
import { withReachable } from './support/faults.ts';
import { DESKTOP, expect, PHONE, test } from './support/fixtures.ts';
import {
  button,
  expectScreen,
  field,
  inspect,
  inspectBoth,
  RECORDED,
  receiptCode,
  resultOf,
  rowsOf,
  vote,
} from './support/pages.ts';
import { checkRecord, downloadRecord, FOUND, findReceipt, PASSED, pickFile } from './support/records.ts';

test.use({ hasMailer: true });

const CONVENER = 'The <b>garden</b> committee';
const { prompt: PROMPT } = YES_NO.questions[0];
const FORM: Form = { ...YES_NO, title: 'A new hedge' };

const person = (name: string, email = '') => ({ name, email });
const keepNothing = async () => undefined;
const fingerprintOn = (page: Page) => page.locator('.fingerprint strong');
const sees = (page: Page, text: string | RegExp) => expect(page.getByText(text).first()).toBeVisible();

test('votes and links change while a poll is open, and its record shows it', async ({
  net,
  visit,
  mailbox,
}) => {
  const { organiser, client, url } = net;
  const people = [person('Ann', 'ann@example.org'), ...['Ben', 'Cy', 'Di', 'Ed'].map((name) => person(name))];
  const terms = { form: FORM, closesAt: Date.now() + 3_600_000, convener: CONVENER, remindsOnlyAbsent: true };
  let roll = await organiser.planMailed(terms, people);
  const { id, nonce } = roll.plan;
  await organiser.open(roll.plan);
  await organiser.mailer.attach(nonce, { poll: id }, { language: 'en', contact: 'clerk@example.org' });
  await organiser.mailer.send(nonce);
  const words = await client.poll(id).fingerprint();
  expect(words).toMatch(/^([a-z]+ ){5}[a-z]+$/);
  const linkOf = (secret: string) => linkAt(url, { role: 'voter', network: client.id, poll: id, secret });
  const mailsToAnn = () => mailbox.mails.filter(({ recipients }) => recipients.includes('ann@example.org'));
  await expect.poll(() => mailsToAnn().length).toBe(1);
  const [annsLink] = /http\S+#\S{120,}/.exec(mailsToAnn()[0].text);
  const [ann, ben] = [
    await visit('chromium', annsLink),
    await visit('chromium', linkOf(roll.plan.secrets[1])),
  ];
  const codes: Record<string, string> = {};

  await test.step('the first screen says who asks, who runs the relays and who could see what', async () => {
    await expect(ann.locator('.parties > p')).toHaveText([
      `This vote is called by an organiser who gives their name as “${CONVENER}”.`,
      /^One operator, “local”, runs all 4 relays, .* That operator could read every ballot/,
      /^The mail service made your link .* its operator, “local”, .* whether and how you voted\.$/,
      /^No ballot is opened unless at least 3 people vote\. Reminders go only to those who have not voted\./,
    ]);
    await sees(ben, 'The organiser made your link');
    for (const page of [ann, ben]) await expect(fingerprintOn(page)).toHaveText(words);
    await inspectBoth(ann);
    expect(await client.poll(id).status()).toMatchObject({ voted: 0 });
    await Promise.all([vote(ann, [['Yes']]), vote(ben, [['Yes']])]);
    [codes.struck, codes.recast] = [await receiptCode(ann), await receiptCode(ben)];
  });

  const change = async (answer: string) => {
    await button(ben, 'Change my vote').click();
    await field(ben, answer).check();
    await button(ben, 'Review').click();
    await sees(ben, 'Your vote has not been changed yet');
  };

  await test.step('a vote is changed on its own device, and another device is told the truth', async () => {
    await change('Abstain');
    await button(ben, 'Keep my earlier vote').click();
    await sees(ben, 'up to 8 more times');
    await change('No');
    await ben.reload();
    await expect(ben.locator('.review p')).toHaveText('No');
    await expect(fingerprintOn(ben)).toHaveText(words);
    await inspectBoth(ben);
    await button(ben, 'Cast my new vote').click();
    await sees(ben, 'Your new vote has replaced the earlier one');
    await expect(fingerprintOn(ben)).toHaveText(words);
    await inspectBoth(ben);
    await ben.reload();
    await sees(ben, 'up to 7 more times');
    codes.counted = await receiptCode(ben);
    const kept = await ben.evaluate(() => Object.values(sessionStorage).join());
    expect(kept).not.toContain('answers');

    const other = await visit('chromium', ben.url());
    await expectScreen(other, 'This link has already voted');
    await sees(other, 'ask the organiser to replace your link');
    await expect(other.getByRole('button')).toHaveCount(0);
    await inspectBoth(other);
    await other.goto(linkOf(roll.plan.secrets[2].slice(0, 64) + '5a'.repeat(32)));
    await expectScreen(other, 'This link is damaged');
    await other.close();
  });

  await test.step('a replacement waits for the old link, which then says what happened', async () => {
    // The network's mailer runs in this process.
    const [mailer, gate] = [MailerLog.prototype, Promise.withResolvers<void>()];
    const { retire } = mailer;
    mailer.retire = async function (...args) {
      await gate.promise;
      mailer.retire = retire;
      return retire.apply(this, args);
    };
    let secret = '';
    const replacing = organiser.change(
      roll,
      { type: 'replace', at: 0, person: person('Ann') },
      async ({ plan }) => {
        secret ||= plan.pending.entrants[0].secret;
      },
    );
    await sees(ann, 'This link is about to stop working');
    await inspect(ann);
    const next = await visit('chromium', linkOf(secret));
    await expectScreen(next, 'This link is not ready yet');
    await inspectBoth(next);
    gate.resolve();
    ({ roll } = await replacing);
    await expectScreen(ann, 'This link was replaced');
    await sees(ann, /^The organiser replaced it on \d+ \w+ \d{4}/);
    await sees(ann, 'That vote is struck');
    await inspectBoth(ann);
    await vote(next, [['No']]);
    await next.close();

    await ann.goto(linkOf(roll.plan.secrets[4]));
    ({ roll } = await organiser.change(roll, { type: 'remove', at: 4 }, keepNothing));
    await expectScreen(ann, 'This link was withdrawn');
    await sees(ann, 'No vote from it is in the record');
    const late = [person('Fay'), person('Gus', 'gus@example.org')];
    ({ roll } = await organiser.change(roll, { type: 'add', people: late }, keepNothing));
    const fay = await client.voter({ poll: id, secret: roll.plan.secrets[4] });
    await fay.cast(choice(0)).finally(() => fay.close());
  });

  const observer = ann;
  await test.step('the public page takes any address for a lost link', async () => {
    await observer.goto(linkAt(url, publicLink('poll', client.id, id)));
    await expect(fingerprintOn(observer)).toHaveText(words);
    await observer.getByText('Lost your link?').click();
    const ask = async (address: string) => {
      await field(observer, 'Your email address').fill(address);
      await field(observer, 'Your email address').press('Enter');
    };
    await ask('nobody at example.org');
    await expect(observer.getByRole('alert')).toContainText('That is not an email address');
    await inspect(observer);
    await ask(' nobody@example.org ');
    await sees(observer, 'If that address is on the list, its link is on its way');
    await inspectBoth(observer);
  });

  await test.step('a change that misses the close leaves the earlier vote', async () => {
    // Two relays are enough to sign, and too few to send.
    await withReachable(net, 2, async () => {
      await ben.reload();
      await change('Yes');
      await button(ben, 'Cast my new vote').click();
      await sees(ben, 'Sending anonymously needs three relays');
      await ben.reload();
      await expectScreen(ben, 'Sending your new vote');
      await sees(ben, 'your earlier vote counts until it is');
      await inspect(ben);
      await organiser.close(id);
      await expectScreen(ben, 'Your earlier vote counts');
    });
    expect(await receiptCode(ben)).toBe(codes.counted);
    await checkRecord(ben);
    await sees(ben, FOUND);
    await inspectBoth(ben);
    await ben.close();
  });

  const expectResult = async () => {
    await sees(observer, '3 of 6 voted');
    await sees(
      observer,
      'The list began with 5 voters and now has 6: 2 added, 1 removed. Links replaced: 1. Ballots struck with their links: 1.',
    );
    const result = resultOf(observer, PROMPT);
    expect(await rowsOf(result, 'Table of votes')).toEqual([
      'Yes | 1 | 33.3%',
      'No | 2 | 66.7%',
      'Abstain | 0 | –',
    ]);
    await expect(result).toContainText('were enough to have decided this question');
    await expect(fingerprintOn(observer)).toHaveText(words);
    await sees(observer, /confirmed the final lists of voters and ballots: local \d, local \d/);
    await expect(observer.getByRole('list', { name: 'Changes to the list' }).locator('li')).toHaveText([
      /^The organiser asked .*\d:\d\d:\d\d/,
      /^A link was replaced, and its ballot was struck\./,
      /^The organiser asked/,
      /^A voter was removed\./,
      /^A voter was added\./,
      /^A voter was added\./,
    ]);
    for (const [code, fate] of [
      [codes.counted, FOUND],
      [codes.recast, 'This ballot was changed later'],
      [codes.struck, 'This ballot was struck'],
    ]) {
      await findReceipt(observer, code);
      await sees(observer, fate);
    }
    await inspectBoth(observer);
  };

  await test.step('the result and the saved record agree on every change', async () => {
    await checkRecord(observer);
    await expect(observer.getByText('Lost your link?')).toHaveCount(0);
    await expectResult();
    const record = await downloadRecord(observer);
    await observer.goto(`${url}#verify/${client.id}/${id}`);
    await expect(observer.getByLabel(/^Choose a record/)).toBeAttached();
    await observer.context().setOffline(true);
    await pickFile(observer, record);
    await expectScreen(observer, PASSED);
    await expectResult();
  });
});

test('a motion’s vote can be changed, and too few votes are not opened', async ({ net, visit }) => {
  const { organiser, client, url } = net;
  const roll = await organiser.planMailedRegister({ title: 'Club' }, [
    ...['Ann', 'Ben'].map((name) => person(name)),
    person('Cy', 'cy@example.org'),
  ]);
  await organiser.open(roll.plan);
  const [link] = organiser.links(roll.plan, url);
  const phone = await visit('chromium', link);
  const projector = await visit(
    'chromium',
    linkAt(url, publicLink('register', client.id, roll.plan.id)),
    DESKTOP,
  );
  await sees(phone, 'Each vote will say who is behind it');
  await sees(projector, 'Lost your link?');
  const { plan } = await organiser.planFor(roll, { form: FORM, seconds: 600 });
  await organiser.open(plan);
  const words = await client.poll(plan.id).fingerprint();
  for (const page of [phone, projector]) await expect(fingerprintOn(page)).toHaveText(words);
  await sees(phone, 'an organiser who has not given a name');
  await inspectBoth(phone);
  await inspect(projector);

  await field(phone, 'Yes').check();
  await button(phone, 'Cast my vote').click();
  await expectScreen(phone, RECORDED);
  await button(phone, 'Change my vote').click();
  await field(phone, 'No').check();
  await inspect(phone);
  await button(phone, 'Cast my new vote').click();
  await sees(phone, 'up to 7 more times');

  const { secret } = decodeLink(new URL(link).hash.slice(1));
  const german = await visit(
    'chromium',
    `${url}#${encodeLink({ role: 'voter', network: client.id, poll: plan.id, secret })}`,
    PHONE,
    { locale: 'de-DE' },
  );
  await expectScreen(german, 'Mit diesem Link wurde schon abgestimmt');

  await button(phone, 'Change my vote').click();
  await organiser.close(plan.id);
  await expectScreen(phone, 'Your earlier vote counts');
  for (const page of [phone, projector]) await sees(page, 'Not opened: fewer than 3 voted');
  await sees(german, 'Nicht geöffnet: weniger als 3 haben abgestimmt');
  await checkRecord(phone);
  await sees(phone, 'Your ballot is in the record, unopened');
  await sees(phone, 'so the record opens none');
  await inspectBoth(phone);
  await inspect(german);
  await inspect(projector);
  await projector.setViewportSize(PHONE);
  await inspect(projector);
});
