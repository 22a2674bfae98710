/** Parts of the pages, in states that would take a network long to reach. */
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { BallotFile, load, operatorOf, trustOf } from 'ostraka';
import { build, type Rolldown } from 'vite';
import { expect, PHONE, test } from './support/fixtures.ts';
import { inspectBoth, rowsOf } from './support/pages.ts';

/** A4 less its margins. */
const PAPER = { width: 680, height: 960 };
const NAMES = ['Featherstonehaugh', 'Wolfeschlegelstein', ...'CDEFGHIJKLMN'].map(
  (name) => `Alexandra ${name}`,
);
const TEXTS = Array.from({ length: 130 }, (_, at) => `Answer ${at + 1}`);

function result() {
  const orders = NAMES.map((_, at) => `${9_000 + 700 * at} ${at + 1} ${((at + 5) % NAMES.length) + 1} 14 0`);
  const lines = [
    `${NAMES.length} 3`,
    ...orders.slice(0, 8),
    0,
    ...[...NAMES, 'Board'].map((name) => `"${name}"`),
  ];
  const file = new BallotFile('board.blt', Buffer.from(lines.join('\n')));
  const counts = (['stv', 'schulze'] as const).map((method) => file.count(method, 3, ''));
  const ranked = counts.map(({ method }) => ({ prompt: method, kind: { type: 'ranked', options: NAMES } }));
  return {
    lots: 'seats',
    form: { questions: [...ranked, { prompt: 'Remarks', kind: { type: 'text' } }] },
    tally: {
      ballots: counts[0].ballots,
      spoiled: 0,
      questions: [
        ...counts.map((count) => ({ type: 'count', count })),
        { type: 'texts', texts: TEXTS, blank: 0 },
      ],
      leftOut: { ballots: 2, couldChange: [true, false, false] },
    },
  };
}

let page: Page;
let output: Rolldown.RolldownOutput['output'];

test.beforeAll(async () => {
  const entry = fileURLToPath(import.meta.resolve('./support/parts.ts'));
  const lib = { entry, formats: ['es'], cssFileName: 'parts' };
  const options = { write: false, lib, rolldownOptions: { output: { codeSplitting: false } } };
  [{ output }] = await build({ configFile: false, logLevel: 'silent', build: options });
  await load();
});

test.beforeEach(async ({ engines }) => {
  page = await engines.chromium.newPage({ viewport: PHONE });
  await page.setContent('<!doctype html><html lang="en"><title>Parts</title>');
  await page.addStyleTag({ content: output.find(({ fileName }) => fileName === 'parts.css').source });
  await page.addScriptTag({ type: 'module', content: output[0].code });
  await page.waitForFunction(() => 'show' in window);
});

test.afterEach(() => page.close());

test('a wait runs down while the log stands still, and is then overdue until the log moves', async () => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const expectAfter = async (millis: number, text: string) => {
    await page.clock.runFor(millis);
    await expect(page.locator('body')).toHaveText(new RegExp(`^${text}$`));
  };
  await page.evaluate(() => window.showWait(9_000));
  await expectAfter(4_500, '[45]\\d{3}');
  await expectAfter(15_000, 'overdue');
  await page.evaluate(() => window.showWait(8_000));
  await expectAfter(0, '8000');
});

test('names stay whole on a phone, and paper holds every stage and every answer', async () => {
  const props = result();
  await page.evaluate((props) => window.show(props), props);

  const names = page.getByRole('table', { name: 'Stages' }).locator('tbody th bdi');
  const linesOfSurname = (name: Element) => {
    const range = new Range();
    range.selectNodeContents(name.firstChild);
    range.setStart(name.firstChild, name.textContent.indexOf(' ') + 1);
    return range.getClientRects().length;
  };
  expect([await names.nth(0).evaluate(linesOfSurname), await names.nth(1).evaluate(linesOfSurname)]).toEqual([
    1, 1,
  ]);
  await expect(page.locator('.texts li')).toHaveCount(100);
  await expect(page.getByRole('article').filter({ hasText: 'enough to change this' })).toHaveAccessibleName(
    'stv',
  );

  const { stages } = props.tally.questions[0].count;
  expect(stages.length).toBeGreaterThan(10);
  const expectWhole = async (within: string) => {
    await expect(page.locator(`${within} .texts li`)).toHaveText(TEXTS);
    await expect(page.locator(`${within} th`, { hasText: /^Stage \d/ })).toHaveCount(stages.length);
    const cells = page.locator(`${within} :is(th, td)`);
    const edge = await cells.evaluateAll((all) =>
      Math.max(...all.map((cell) => cell.getBoundingClientRect().right)),
    );
    expect(edge).toBeGreaterThan(0);
    expect(edge).toBeLessThanOrEqual(PAPER.width);
  };
  await page.setViewportSize(PAPER);
  await page.emulateMedia({ media: 'print' });
  await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
  await expectWhole('main');
  await page.evaluate(() => dispatchEvent(new Event('afterprint')));
  await page.evaluate((props) => window.printSheet(props), props);
  await expectWhole('.sheet');
});

test('a weighted count gives its majority and its quorum by weight and by heads', async () => {
  const rule = { needs: 'moreThan', share: [1, 2], abstentions: 'against', of: 'members', by: 'both' };
  const verdict = (yes: number, heads: number) => ({
    rule,
    passed: false,
    yes,
    of: 120,
    needed: 61,
    heads: { yes: heads, of: 10, needed: 6 },
  });
  const options = ['Ash', 'Birch'];
  const count = {
    ...{ method: 'plurality', options, seats: 1, ballots: 9, weight: 100, totals: [70, 25], blank: 5 },
    ...{ winners: [], ties: [], heads: { totals: [2, 6], blank: 1 } },
    majority: { verdicts: [verdict(70, 2), verdict(25, 6)], runoff: [0, 1] },
  };
  await page.evaluate((props) => window.show(props), {
    lots: 'seats',
    form: { questions: [{ prompt: 'Chair', kind: { type: 'one', options, seats: 1 }, rule }] },
    tally: {
      ballots: 9,
      weight: 100,
      spoiled: 0,
      weightQuorum: { needed: 60, reached: true },
      questions: [{ type: 'count', count }],
    },
  });
  await expect(page.locator('main')).toContainText(
    /quorum by weight, 60, was reached.*Nobody has the majority.*takes 61 of 120 by weight.*takes 6 of 10 by heads/,
  );
  expect(await rowsOf(page.locator('main'), 'Table of votes by weight')).toEqual([
    'Ash | 70 | 58.3%',
    'Birch | 25 | 20.8%',
    'Blank | 5 | 4.2%',
    'No valid vote | 20 | 16.7%',
  ]);
  expect(await rowsOf(page.locator('main'), 'Table of votes by heads')).toEqual([
    'Birch | 6 | 60%',
    'Ash | 2 | 20%',
    'Blank | 1 | 10%',
    'No valid vote | 1 | 10%',
  ]);
  await inspectBoth(page);
});

test('an outage and spoiled answers are each told', async () => {
  const day = (date: number) => Date.UTC(2031, 2, date, 12);
  await page.evaluate((props) => window.showDeadlines(props), {
    extensions: [{ time: day(4), from: day(5), to: day(9) }],
    outages: [{ time: day(3), from: day(2), to: day(5) }],
  });
  await expect(page.locator('p')).toHaveText([
    /out of service at the deadline, 2 March.*back on 3 March.*moved to 5 March/,
    /the organiser moved the deadline from 5 March.* to 9 March/,
  ]);

  const { form, lots } = result();
  const questions = [2, 3].map((count) => ({ type: 'texts', texts: TEXTS.slice(0, count), blank: 3 }));
  await page.evaluate((props) => window.show(props), {
    lots,
    form: { questions: [form.questions[2], form.questions[2]] },
    tally: { ballots: 6, spoiled: 0, spoiledAnswers: [1, 0], questions },
  });
  await expect(page.locator('.muted')).toHaveText([
    /6 ballots were counted\. An answer that could not be read/,
    /^Spoiled answers to this question: 1\./,
    '2 written answers. 3 left blank.',
    '3 written answers. 3 left blank.',
  ]);
});

test('a voter is told who runs the relays, and who could see what', async () => {
  const equals = (names: string[]) => names.map((name) => ({ name, stake: 1, shares: 1 }));
  const club = [1, 2, 3, 4].map((number) => `<b>Club</b> #${number}`);
  const show = async (names: string[], founders = names, together = undefined) => {
    const [trust, operators] = [trustOf(equals(names), equals(founders)), { ...names.map(operatorOf) }];
    const parties = { convener: '', minimum: 1, remindsOnlyAbsent: false, mailer: 0, source: 'mailer' };
    await page.evaluate((all) => window.showParties(all), {
      ...parties,
      servers: { trust, operators, together },
    });
  };
  const [operators, link] = [page.locator('.operators'), page.locator('.operators + p')];

  await show(club);
  await expect(operators).toHaveText(
    /^One operator, “<b>Club<\/b>”, runs all 4 relays.* That operator could read/,
  );
  await expect(link).toContainText('whether and how you voted');

  await show(['Choir', ...club.slice(0, 2), 'Union'], club);
  await expect(operators).toHaveText(
    /run by “<b>Club<\/b>” \(2 relays\), “Choir” and “Union”\. “<b>Club<\/b>” runs enough of them to act alone\. That/,
  );
  await expect(link).toHaveText(
    /its operator, “Choir”, .* with whoever could read the ballots could see how/,
  );

  await show(['A #1', 'A #2', 'B #1', 'B #2']);
  await expect(operators).toContainText('“A” and “B” each run enough of them to act alone. Each of those');
  await expect(operators).not.toContainText('independent');

  await show([club[0], 'Choir', 'Union', 'Library'], club);
  await expect(operators).toHaveText(
    /4 independent operators\. At least 2 of them would have to collude.*“<b>Club<\/b>” once ran enough relays/,
  );
  await expect(link).toContainText('with such a copy could see how');
  await inspectBoth(page);

  await show([...'ABCD'], undefined, { count: 4, place: 'club.example' });
  await expect(operators).toHaveText(
    /“D”\. They are all at club\.example, so one operator .* That operator could read/,
  );
  await expect(link).toContainText('whether and how you voted');

  await show([...'ABCDEFG'], undefined, { count: 3, place: 'club.example' });
  await expect(page.locator('.parties > p')).toHaveText([
    'This vote is called by an organiser who has not given a name.',
    /run by “A”, “B”, “C”, “D” and 3 others\..* At least 3 of them .* 3 are at club\.example and may have one operator\.$/,
    /its operator, “A”, /,
    'The ballots are opened even if only one person votes.',
  ]);
  await expect(page.locator('.points li').last()).toHaveText(
    /^All the relays’ operators: “A”, .*“F” and “G”\.$/,
  );

  for (const [version, term, text] of [
    [1, 0, /^One operator, .* one member who is present, that operator could learn how each member voted\.$/],
    [1, 1, /^At first .* “<b>Club<\/b>”\. They have changed since.* a single operator who cheats/],
    [2, 0, /^One operator, .* The relays cannot read a vote, .* A third of the members present/],
  ] as const) {
    const minutes = { trust: trustOf(equals(club)), term, room: { version } };
    await page.evaluate((minutes) => window.showMinuted(minutes), minutes);
    await expect(operators).toHaveText(text);
  }
});
