/** Parts of the pages, in states that would take a network long to reach. */
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { BallotFile, load } from 'ostraka';
import { build, type Rolldown } from 'vite';
import { expect, PHONE, test } from './support/fixtures.ts';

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
  await page.addStyleTag({ content: output.find(({ type }) => type === 'asset').source });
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
