/** A voter's first visit, on a roll of 1,000, in Chromium with a slowed processor. It needs the built pages. */
import { launch } from '../browser/support/engines.ts';
import { button, fillIn, RECORDED } from '../browser/support/pages.ts';
import { startTestnet } from '../support/testnet.ts';
import { rounded } from './measure.ts';

const VOTERS = 1_000;
const SLOWDOWN = 4;

/** Asked again, since the browser reports no size for a worker's script. */
async function servedBytes(url: string): Promise<number> {
  const response = await fetch(url, { headers: { 'accept-encoding': 'br' } });
  const { byteLength } = await response.arrayBuffer();
  return Number(response.headers.get('content-length') ?? byteLength);
}

export async function page(): Promise<Record<string, number>> {
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet(), (started) => started.stop());
  const browser = stack.adopt(await launch('chromium'), (launched) => launched.close());
  const { links } = await net.openPoll(VOTERS);
  const tab = await browser.newPage({ viewport: { width: 390, height: 780 }, reducedMotion: 'reduce' });
  tab.setDefaultTimeout(120_000);
  await (await tab.context().newCDPSession(tab)).send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await tab.addInitScript(() => {
    const tasks: number[] = [];
    Object.assign(window, { tasks });
    const observer = new PerformanceObserver((list) =>
      tasks.push(...list.getEntries().map((task) => task.duration)),
    );
    observer.observe({ type: 'longtask', buffered: true });
  });
  const files = new Set<string>();
  tab.on('request', (request) => files.add(request.url()));
  let relayBytes = 0;
  tab.on('websocket', (socket) =>
    socket.on('framereceived', ({ payload }) => {
      relayBytes += payload.length;
    }),
  );

  const openedAt = performance.now();
  await tab.goto(links[0]);
  await button(tab, 'Start').waitFor();
  const usableSeconds = (performance.now() - openedAt) / 1_000;
  await fillIn(tab, [['Yes']]);
  const ringBytes = relayBytes;
  const fileBytes = (await Promise.all([...files].map(servedBytes))).reduce((sum, bytes) => sum + bytes);
  const castAt = performance.now();
  await button(tab, 'Cast my vote').click();
  await tab.getByRole('heading', { name: RECORDED }).waitFor();
  return rounded({
    kilobytes: (fileBytes + ringBytes) / 1_000,
    fileKilobytes: fileBytes / 1_000,
    relayKilobytes: ringBytes / 1_000,
    usableSeconds,
    receiptSeconds: (performance.now() - castAt) / 1_000,
    // The browser reports no task under 50 ms.
    longestTaskMillis: await tab.evaluate<number>('Math.max(50, ...tasks)'),
  });
}
