/** A meeting of real pages in Chromium, on four local relays. It needs the built pages. */
import type { Page } from '@playwright/test';
import { launch } from '../browser/support/engines.ts';
import { checkIn, SEATED } from '../browser/support/meeting.ts';
import { field } from '../browser/support/pages.ts';
import { startTestnet, until, YES_NO } from '../support/testnet.ts';

const MOTIONS = 3;
const PATIENCE_MILLIS = 300_000;
/** The share of direct connections is read when it is whole, or has not grown for this long. */
const UPGRADE_MILLIS = 10_000;

interface BrowserFigures {
  /** From the chair's order until every page has the seating certified. */
  seatingSeconds: number;
  /** From a motion's close until the last page shows its certified result. The median of three. */
  motionSeconds: number;
  directShare: number;
}

/** When the last page first shows all these texts, by the machine's clock, which the relays share. */
async function lastToShow(pages: Page[], ...texts: string[]): Promise<number> {
  const shownAt = (texts: string[]) =>
    texts.every((text) => document.body.textContent.includes(text)) && Date.now();
  const times = pages.map(async (page) =>
    (await page.waitForFunction(shownAt, texts, { polling: 200 })).jsonValue(),
  );
  return Math.max(...(await Promise.all(times)).map(Number));
}

async function directShare(pages: Page[]): Promise<number> {
  const direct = async (page: Page) =>
    Number(/(\d+) direct/.exec(await page.getByText(/^You are member/).innerText())?.[1]);
  let [best, since] = [0, Date.now()];
  await until(async () => {
    const ends = (await Promise.all(pages.map(direct))).reduce((sum, count) => sum + count);
    const share = ends / (pages.length * (pages.length - 1));
    if (share > best) [best, since] = [share, Date.now()];
    return best === 1 || Date.now() > since + UPGRADE_MILLIS;
  });
  return best;
}

async function measureBrowsers(seats: number): Promise<BrowserFigures> {
  process.stderr.write(`A meeting of ${seats} pages in Chromium\n`);
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet(), (started) => started.stop());
  const browser = stack.adopt(await launch('chromium'), (launched) => launched.close());
  const plan = net.organiser.planRoom({ title: 'Benchmark', members: seats });
  const chair = await net.organiser.openRoom(plan);
  const pages: Page[] = [];
  for (const link of net.organiser.links(plan, net.url)) {
    // Without a GPU, a spinner takes a tenth of a core.
    const page = await browser.newPage({ reducedMotion: 'reduce' });
    page.setDefaultTimeout(PATIENCE_MILLIS);
    await page.goto(link);
    pages.push(await checkIn(page));
  }
  await lastToShow(pages, `${seats} members have checked in`);

  const orderedAt = Date.now();
  const [seatedAt] = await Promise.all([lastToShow(pages, SEATED), chair.seat()]);
  const share = await directShare(pages);

  const millis: number[] = [];
  for (let run = 0; run < MOTIONS; run++) {
    const title = `Motion ${run + 1}`;
    const item = await chair.put({ form: { ...YES_NO, title }, seconds: 600 });
    await lastToShow(pages, title);
    await Promise.all(pages.map((page, at) => field(page, at % 3 ? 'Yes' : 'No').check()));
    await lastToShow(pages, 'Your choice is saved');
    const [shownAt] = await Promise.all([lastToShow(pages, title, 'Signed by'), chair.hasten()]);
    millis.push(shownAt - (await chair.room.outcome(item)).closesAt);
  }
  const median = millis.sort((a, b) => a - b)[Math.floor(MOTIONS / 2)] ?? Number.NaN;
  return {
    seatingSeconds: (seatedAt - orderedAt) / 1_000,
    motionSeconds: median / 1_000,
    directShare: share,
  };
}

/** Names such as `browserMotionSeconds8`. */
export async function roomsOfBrowsers(): Promise<Record<string, number>> {
  const figures: Record<string, number> = {};
  for (const seats of [8, 16]) {
    const { seatingSeconds, motionSeconds, directShare } = await measureBrowsers(seats);
    figures[`browserSeatingSeconds${seats}`] = seatingSeconds;
    figures[`browserMotionSeconds${seats}`] = motionSeconds;
    figures[`browserDirectShare${seats}`] = Number(directShare.toFixed(3));
  }
  return figures;
}
