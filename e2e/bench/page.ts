/** A voter's first visit and vote, in Chromium with a phone's processor and link. It needs the built pages. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { publicKey } from 'ostraka/core';
import { launch } from '../browser/support/engines.ts';
import { RECORDED } from '../browser/support/pages.ts';
import { startTestnet, type Testnet, YES_NO } from '../support/testnet.ts';
import { pour } from './load/pour.ts';
import { readBallots, signAll } from './load/signed-poll.ts';
import { rounded } from './measure.ts';
import { type LinkSpeed, startSlowLink } from './slow-link.ts';
import { slowRenderers, sumMillis } from './slow-processor.ts';

const RING = Number(process.env.OSTRAKA_RING ?? 1_024);
const SLOWDOWN = 4;
const LINK: LinkSpeed = { bitsPerSecond: 1_000_000, roundTripMillis: 150 };
const BALLOTS_PER_SECOND = 80;
const READING_MILLIS = 1_000;
const PATIENCE_MILLIS = 120_000;

/** Gives the time of the first frame with such an element. Playwright's locators would add long tasks of their own. */
function shownAt(tab: Page, selector: string, text: string): Promise<number> {
  return tab.evaluate(
    ({ selector, text, patience }) =>
      new Promise<number>((resolve, reject) => {
        const look = (): void => {
          if (![...document.querySelectorAll(selector)].some((it) => it.textContent === text)) return;
          changes.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
        };
        const changes = new MutationObserver(look);
        changes.observe(document, { subtree: true, childList: true, characterData: true });
        look();
        setTimeout(() => reject(new Error(`no "${text}" in: ${document.body.textContent}`)), patience);
      }),
    { selector, text, patience: PATIENCE_MILLIS },
  );
}

/** Gives the time of the tap. */
async function tap(tab: Page, selector: string, text: string): Promise<number> {
  await shownAt(tab, selector, text);
  // The pages take a quick second tap for a slip.
  await sleep(READING_MILLIS);
  const { x, y, width, height } = await tab.evaluate(
    ({ selector, text }): DOMRect => {
      const target = [...document.querySelectorAll(selector)].find((it) => it.textContent === text);
      target.scrollIntoView({ block: 'center' });
      return target.getBoundingClientRect().toJSON();
    },
    { selector, text },
  );
  const tappedAt = Date.now();
  await tab.mouse.click(x + width / 2, y + height / 2);
  return tappedAt;
}

function noteLongTasks(): void {
  const tasks: number[] = [];
  Object.assign(window, { tasks });
  const observer = new PerformanceObserver((list) =>
    tasks.push(...list.getEntries().map((task) => task.duration)),
  );
  observer.observe({ type: 'longtask', buffered: true });
}

async function visit(
  tab: Page,
  address: string,
  receivedBytes: () => number,
): Promise<Record<string, number>> {
  await tab.addInitScript(noteLongTasks);
  const openedAt = Date.now();
  await tab.goto(address, { waitUntil: 'commit' });
  const usableAt = await shownAt(tab, 'button', 'Start');
  const usableBytes = receivedBytes();
  await tap(tab, 'button', 'Start');
  await tap(tab, 'label', 'Yes');
  await tap(tab, 'button', 'Review');
  await tab.evaluate('navigator.serviceWorker.ready.then(() => undefined)');
  const bytes = receivedBytes();
  const castAt = await tap(tab, 'button', 'Cast my vote');
  const recordedAt = await shownAt(tab, 'h1', RECORDED);
  // A task is reported after it has ended.
  await tab.evaluate('new Promise((resolve) => requestIdleCallback(() => resolve()))');
  return {
    usableSeconds: (usableAt - openedAt) / 1_000,
    receiptSeconds: (recordedAt - castAt) / 1_000,
    // The browser reports no task under 50 ms.
    longestTaskMillis: await tab.evaluate<number>('Math.max(50, ...tasks)'),
    usableKilobytes: usableBytes / 1_000,
    kilobytes: bytes / 1_000,
  };
}

/** The last to vote has the longest list to fetch. */
async function voteAllButFirst(
  net: Testnet,
  { id, secrets }: { id: string; secrets: string[] },
): Promise<void> {
  const [secret] = secrets;
  const keys = secrets.map((each) => publicKey(net.local.id, each));
  const lines = (await signAll(net, id, secrets)).split('\n');
  const others = lines.toSpliced(keys.toSorted().indexOf(keys[0]), 1);
  await pour(
    net.local.directory,
    { id, secret, ballots: readBallots(others.join('\n')) },
    BALLOTS_PER_SECOND,
  );
}

export async function page(): Promise<Record<string, number>> {
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet({ local: false }), (started) => started.stop());
  const poll = await net.openPoll(RING, YES_NO, { ringSize: RING });
  await voteAllButFirst(net, poll);
  await net.caughtUp();

  const link = stack.use(await startSlowLink(LINK));
  const browser = stack.adopt(await launch('chromium'), (launched) => launched.close());
  const tab = await browser.newPage({
    viewport: { width: 390, height: 780 },
    reducedMotion: 'reduce',
    // Chromium would otherwise reach this machine's ports directly.
    proxy: { server: link.proxy, bypass: '<-loopback>' },
  });
  tab.setDefaultTimeout(PATIENCE_MILLIS);
  const sums = async (): Promise<number[]> => [await sumMillis(tab), await sumMillis(tab.workers()[0])];

  const slowed = stack.use(new AsyncDisposableStack());
  const slowing = slowed.use(await slowRenderers(browser, SLOWDOWN));
  const figures = await visit(tab, poll.links[0], link.receivedBytes);
  const longestStopMillis = slowing.longestStopMillis();
  const slow = await sums();
  await slowed.disposeAsync();
  const quick = await sums();
  return rounded({
    ring: RING,
    ...figures,
    pageSlowdown: slow[0] / quick[0],
    workerSlowdown: slow[1] / quick[1],
    longestStopMillis,
    roundTripMillis: LINK.roundTripMillis,
  });
}
