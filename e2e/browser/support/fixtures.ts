import {
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from '@playwright/test';
import { startMailServer } from '../../support/mail.ts';
import { startTestnet, type Testnet } from '../../support/testnet.ts';
import { type Engine, launch } from './engines.ts';
import { standIns } from './faults.ts';
import { REMOVAL, withOldWorkers } from './old.ts';

export { expect };

export const PHONE = { width: 390, height: 780 };
export const DESKTOP = { width: 1100, height: 800 };

/** Firefox's own remarks on a stopped relay, a reload or a lost seat, which Playwright takes for errors of the page. */
const LOST_SOCKET =
  /establish a connection to the server at ws:|connection to ws:\S+ was interrupted|ICE failed/;

interface Fixtures {
  /** Every address that the test's pages and their workers asked for. */
  requests: string[];
  /**
   * Opens the address on a device of its own. The test fails on any page error or stray request.
   * Chromium has only what the oldest supported browsers have.
   */
  visit(engine: Engine, url: string, viewport?: typeof PHONE, options?: BrowserContextOptions): Promise<Page>;
}

interface Shared {
  /** Set it with `test.use` at the top of a file. */
  hasMailer: boolean;
  /** As `hasMailer`. By default the network has the latest rules. */
  rules: number | undefined;
  /** The SMTP server that the network's mailer sends to. */
  mailbox: Awaited<ReturnType<typeof startMailServer>>;
  net: Testnet;
  engines: Record<Engine, Browser>;
}

export const test = base.extend<Fixtures, Shared>({
  hasMailer: [false, { scope: 'worker', option: true }],
  rules: [undefined, { scope: 'worker', option: true }],

  mailbox: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const mailbox = await startMailServer();
      await use(mailbox);
      await mailbox.stop();
    },
    { scope: 'worker' },
  ],

  net: [
    async ({ hasMailer, mailbox, rules }, use) => {
      const mailer = hasMailer ? { smtp: mailbox.url, from: 'Votes <votes@example.org>' } : undefined;
      const net = await startTestnet({ wrapSite: withOldWorkers, mailer, rules });
      await use(net);
      await net.stop();
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  engines: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const engines = { chromium: await launch('chromium'), firefox: await launch('firefox') };
      await use(engines);
      await Promise.all(Object.values(engines).map((browser) => browser.close()));
    },
    { scope: 'worker', timeout: 180_000 },
  ],

  async requests({ net }, use) {
    const requests: string[] = [];
    await use(requests);
    const ports = [...Object.values(net.local.directory.addresses).flat(), ...standIns].map(
      (address) => /tcp\/(\d+)/.exec(address)[1],
    );
    // Firefox lists a WebSocket under the address of its HTTP handshake.
    const relays = ports.flatMap((port) => [`ws://127.0.0.1:${port}/`, `http://127.0.0.1:${port}/`]);
    const allowed = [net.url, `blob:${net.url}`, ...relays];
    const isStray = (url: string) => url.includes('?') || !allowed.some((start) => url.startsWith(start));
    expect(requests.filter(isStray), 'requests to others, or with a query').toEqual([]);
  },

  async visit({ engines, requests }, use) {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async (engine, url, viewport = PHONE, options = {}) => {
      // Without a GPU, each spinner would take a tenth of a core.
      const usual = { viewport, reducedMotion: 'reduce', serviceWorkers: 'block' } as const;
      const context = await engines[engine].newContext({ ...usual, ...options });
      contexts.push(context);
      if (engine === 'chromium') await context.addInitScript(REMOVAL);
      context.setDefaultTimeout(90_000);
      context.on('request', (request) => {
        requests.push(request.url());
      });
      context.on('response', (response) => {
        // The pages show the mailer's refusals.
        const least = response.url().includes('/mailer/v1/') ? 500 : 400;
        if (response.status() >= least) errors.push(`${response.status()} for ${response.url()}`);
      });
      context.on('page', (page) => {
        page.on('websocket', (socket) => requests.push(socket.url()));
        page.on('pageerror', (error) => {
          if (!LOST_SOCKET.test(error.message)) errors.push(`${engine}: ${error.stack || error}`);
        });
        page.on('console', (message) => {
          if (/Content.Security.Policy/i.test(message.text())) errors.push(`${engine}: ${message.text()}`);
        });
      });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    });
    for (const context of contexts) await context.close();
    expect(errors, 'page errors').toEqual([]);
  },
});
