/** A meeting of real pages in Chromium, on four local relays. It needs the built pages. */
import type { Browser, Page } from '@playwright/test';
import { launch } from '../browser/support/engines.ts';
import { checkIn, READY } from '../browser/support/meeting.ts';
import { field } from '../browser/support/pages.ts';
import { startTestnet, until, YES_NO } from '../support/testnet.ts';

const MOTIONS = 3;
const PATIENCE_MILLIS = 600_000;
/** The share of direct connections is read when it is whole, or has not grown for this long. */
const UPGRADE_MILLIS = 10_000;

interface BrowserFigures {
  /** From the chair's order until every page has the seating certified. */
  seatingSeconds: number;
  /** From a motion's close until the last page shows its certified result. The median of three. */
  motionSeconds: number;
  directShare: number;
  /** Of all the browser's processes, for each page: until its links are direct too; and from the order to close. */
  seatingCpuSeconds: number;
  motionCpuSeconds: number;
}

/** Gives the processor's time so far, in seconds. */
async function cpuClock(browser: Browser): Promise<() => Promise<number>> {
  const session = await browser.newBrowserCDPSession();
  return async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce(
      (sum, { cpuTime }) => sum + cpuTime,
      0,
    );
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
    Number(/(\d+) direct/.exec(await page.getByText(/^Connected to/).innerText())?.[1]);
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
  await lastToShow(pages, `${seats} of ${seats} present`);

  const cpu = await cpuClock(browser);
  const [unseated, orderedAt] = [await cpu(), Date.now()];
  const [seatedAt] = await Promise.all([lastToShow(pages, READY), chair.seat()]);
  const share = await directShare(pages);
  const seatingCpu = (await cpu()) - unseated;

  const [millis, motionCpu]: [number[], number[]] = [[], []];
  for (let run = 0; run < MOTIONS; run++) {
    const title = `Motion ${run + 1}`;
    const item = await chair.put({ form: { ...YES_NO, title }, seconds: 600 });
    await lastToShow(pages, title);
    await Promise.all(pages.map((page, at) => field(page, at % 3 ? 'Yes' : 'No').check()));
    await lastToShow(pages, 'Your choice is saved');
    const open = await cpu();
    const [shownAt] = await Promise.all([lastToShow(pages, title, 'Counted by'), chair.hasten()]);
    millis.push(shownAt - (await chair.room.outcome(item)).closesAt);
    motionCpu.push((await cpu()) - open);
  }
  return {
    seatingSeconds: (seatedAt - orderedAt) / 1_000,
    motionSeconds: median(millis) / 1_000,
    directShare: share,
    seatingCpuSeconds: seatingCpu / seats,
    motionCpuSeconds: median(motionCpu) / seats,
  };
}

/** Names such as `browserMotionSeconds8`. The processor's times of 16 pages also stand with no number. */
export async function roomsOfBrowsers(): Promise<Record<string, number>> {
  const figures: Record<string, number> = {};
  for (const seats of (process.env.OSTRAKA_PAGES ?? '8,16').split(',').map(Number)) {
    for (const [name, value] of Object.entries(await measureBrowsers(seats))) {
      const figure = `browser${name.replace(/./, (first) => first.toUpperCase())}`;
      figures[`${figure}${seats}`] = Number(value.toFixed(3));
      if (seats === 16 && name.includes('Cpu')) figures[figure] = Number(value.toFixed(3));
    }
  }
  return figures;
}
