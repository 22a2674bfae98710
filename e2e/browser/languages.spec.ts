import type { Page } from '@playwright/test';
import { refusal } from '../support/mail.ts';
import { catalogueOf, ENGLISH, phrasesOf } from '../support/phrases.ts';
import { expect, PHONE, test } from './support/fixtures.ts';
import { button, download, expectScreen, field, inspect, inspectBoth } from './support/pages.ts';

test.use({ hasMailer: true });

const LIST = [
  'Name;E-Mail',
  'Ahorn;ahorn@example.org',
  'Birke;birke@example',
  'Eiche;',
  'Ulme;ulme@exmaple.org',
];

test('a secretary runs a poll in German, and prints a card in French', async ({
  net,
  visit,
  mailbox,
  requests,
}) => {
  mailbox.rules.onRecipient = (address) =>
    address === 'ulme@exmaple.org' ? refusal(550, 'No such user here') : undefined;
  const page = await visit('chromium', net.organiserLink, PHONE, { locale: 'de-DE' });
  const alert = page.getByRole('alert');
  const expectRefusal = async (text: string) => {
    await button(page, 'Abstimmung erstellen').click();
    await expect(alert).toContainText(text);
  };

  await test.step('each mistake is explained in German', async () => {
    await field(page, 'Titel').fill('Kleingartenvereinsvorstandswahl');
    await field(page, 'Wortlaut').fill('Wer führt die Kasse?');
    await field(page, 'Art der Antwort').selectOption('one');
    await field(page, 'Optionen').fill('Ahorn\nahorn');
    await field(page, 'Liste der Mitglieder').fill(LIST.join('\n'));
    await expect(field(page, 'Probleme').getByRole('listitem')).toHaveText([
      'Zeile 3 wird ausgelassen. „birke@example“ ist keine einzelne, gültige E-Mail-Adresse.',
      'Zeile 4 bleibt. „Eiche“ hat keine Adresse, daher kann der Link nicht verschickt werden.',
    ]);
    await expectRefusal('Einige Zeilen der Liste haben Probleme');
    await inspectBoth(page);
    await field(page, 'Liste der Mitglieder').fill(LIST.join('\n').replace('birke@example', '$&.org'));
    await field(page, 'Wie angezeigt fortfahren').check();
    await expectRefusal('Geben Sie einen Kontakt an');
    await field(page, 'Kontakt').fill('kasse@example.org');
    await expectRefusal('Frage 1: „ahorn“ kommt zweimal vor');
  });

  await test.step('what only the core can say is marked as English', async () => {
    await field(page, 'Optionen').fill('Ahorn\nBir\u202Eke');
    await expectRefusal('Die Abstimmung wurde nicht erstellt');
    await expect(alert.locator('[lang=en]')).toContainText('hidden control character');
  });

  await field(page, 'Optionen').fill('Ahorn\nBirke');
  await field(page, 'Quorum').fill('62,5 %');
  await button(page, 'Abstimmung erstellen').click();

  await test.step('the mail is German too, and so is what became of it', async () => {
    await expect(page.getByRole('article', { name: 'Die E-Mail' })).toContainText('Guten Tag Ahorn');
    await button(page, '3 Links senden').click();
    await expect(page.getByText('2 gesendet, 1 abgewiesen.')).toBeVisible();
    await expect(page.locator('.delivery.refused')).toContainText('Abgewiesen. Die Adresse gibt es nicht');
  });

  await test.step('the card has a language of its own, which is remembered', async () => {
    await expect(field(page, 'Sprache der Karten')).toHaveValue('de');
    await field(page, 'Sprache der Karten').selectOption('fr');
    await inspectBoth(page);
    await page.reload();
    await page.evaluate(() => Object.assign(window, { print: () => undefined }) && undefined);
    await button(page, '1 Karte drucken').click();
    await expect(page.locator('.slips [lang=fr]')).toContainText(/^Eiche.*Scannez ce code.*cette empreinte/);
    await page.emulateMedia({ media: 'print' });
    await inspect(page);
    await page.emulateMedia({ media: 'screen' });
  });

  await test.step('an order is refused, and another closes the poll', async () => {
    await page.getByText('Verlängern oder absagen').click();
    await field(page, 'Neues Ende').fill('2001-01-01T12:00');
    await button(page, 'Frist verlängern').click();
    await expect(alert).toContainText(/„Frist verlängern“ wurde abgelehnt.*muss nach dem bisherigen/);
    await button(page, 'Abstimmung jetzt beenden').click();
    await expect(page.getByRole('dialog')).toContainText('4 Personen haben nicht abgestimmt');
    await inspect(page);
    await button(page.getByRole('dialog'), 'Abstimmung beenden').click();
    await expect(page.getByText('Das Quorum beträgt 3 Stimmzettel')).toBeVisible();
    await inspectBoth(page);
  });

  const scripts = [...new Set(requests)].filter((url) => /\/assets\/(en|de|fr|es)-/.test(url));
  const loaded = (await Promise.all(scripts.map(async (url) => (await fetch(url)).text()))).join();
  expect(loaded).toContain('Abstimmung erstellen');
  expect(loaded).not.toMatch(/Create poll|Créer le scrutin|Crear la votación/);
});

/** With what is folded away or only read aloud, and without what is marked as English. */
const textsOn = (page: Page) =>
  page
    .locator('main')
    .evaluate((main) =>
      [...main.querySelectorAll(':not([lang=en], main [lang=en] *)')]
        .flatMap((element) => [
          element.getAttribute('aria-label') ?? '',
          ...[...element.childNodes].map((node) => node.nodeValue ?? ''),
        ])
        .map((text) => text.trim()),
    );

test('no screen of an organiser has English in another language, and switching keeps what was typed', async ({
  net,
  visit,
}) => {
  const page = await visit('chromium', net.organiserLink, PHONE);
  const english = await catalogueOf('en');
  const menu = page.locator('select.language');
  const toList = () => page.locator('nav button').first().click();
  const [poll, meeting, register] = ['Alpha', 'Beta', 'Gamma'];

  await test.step('a poll, a meeting and a register are made', async () => {
    await field(page, 'Title').fill(poll);
    await field(page, 'Wording').fill('Delta?');
    await field(page, 'List of members').fill('A <a@example.org>\nB <b@example.org>');
    await field(page, 'Contact').fill('c@example.org');
    await button(page, 'Create poll').click();
    await expectScreen(page, poll);
    await toList();
    await button(page, 'New list of members').click();
    await field(page, 'Title').fill(register);
    await field(page, 'List of members').fill('A\nB\nC');
    await button(page, 'Save the members').click();
    for (const label of ['Passphrase', 'Passphrase again'])
      await field(page, label).fill('ash birch cedar elm');
    await download(page, 'Download a backup');
    await button(page, 'Continue').click();
    await expectScreen(page, register);
    await button(page, 'New meeting').click();
    await field(page, 'Title').fill(meeting);
    await button(page, 'Create meeting').click();
    await button(page, 'Open the meeting').click();
    await expect(page.getByText('0 of 3 present')).toBeVisible();
    await toList();
  });

  let words = english;
  for (const [language, editorOf] of [
    ['de', ({ editorWords }) => editorWords.page.title],
    ['fr', ({ chairWords }) => chairWords.editor.title],
    ['es', ({ drawWords }) => drawWords.editor.title],
  ] as const) {
    await test.step(language, async () => {
      await button(page, editorOf(words)).click();
      await expectScreen(page, editorOf(words));
      await field(page, words.sharedWords.title).fill(`Epsilon ${language}`);
      await menu.selectOption(language);
      words = await catalogueOf(language);
      await expectScreen(page, editorOf(words));
      await expect(field(page, words.sharedWords.title)).toHaveValue(`Epsilon ${language}`);
      expect(await page.evaluate(() => Object.keys(sessionStorage))).toEqual([]);

      const own = new Set(phrasesOf(words).map(([, phrase]) => phrase));
      const foreign = new Set(phrasesOf(english).flatMap(([, phrase]) => (own.has(phrase) ? [] : phrase)));
      const check = async (title: string, sign = title) => {
        await expectScreen(page, title);
        await expect(page.getByText(sign).first()).toBeAttached();
        expect(
          (await textsOn(page)).filter((text) => foreign.has(text) || ENGLISH.test(text)),
          title,
        ).toEqual([]);
        expect(
          await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
          title,
        ).toBeLessThanOrEqual(0);
      };
      const { editorWords, chairWords, rosterWords, drawWords, pollWords, homeWords } = words;
      for (const [title, sign, name = title] of [
        [editorWords.page.title],
        [chairWords.editor.title],
        [rosterWords.editor.title, rosterWords.editor.title, pollWords.overview.newRegister],
        [drawWords.editor.title],
        // Its mail is English, and comes after the rest of the page.
        [poll, `Your vote: ${poll}`],
        [meeting, chairWords.attendance.summary],
        [register, words.listWords.change.add.members],
      ]) {
        await toList();
        await check(pollWords.overview.title);
        await page.getByRole('button', { name }).click();
        await check(title, sign);
        // In the language with the longest words.
        if (language === 'de' && title !== poll) await inspect(page);
      }
      for (const [fragment, title] of [
        ['', homeWords.page.title],
        ['restore', homeWords.restore.title],
        ['draw', drawWords.file.title],
      ]) {
        await page.goto(`${net.url}#${fragment}`);
        await check(title);
      }
      await page.goto(net.organiserLink);
      await expectScreen(page, pollWords.overview.title);
    });
  }
});
