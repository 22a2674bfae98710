/** WebKitGTK, through WebDriver, since Playwright drives only a build of its own. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { Builder } from 'selenium-webdriver';
import { waitForServer } from 'selenium-webdriver/http/util.js';
import { freePort, HOST } from '../../../relay/src/local/folder.ts';
import { scratchFolder } from '../../support/testnet.ts';
import { expect } from './fixtures.ts';
import { type Marks, RECORDED } from './pages.ts';

const DRIVER = process.env.OSTRAKA_WEBKIT;
const WAIT_MILLIS = 90_000;

export const hasWebKit = Boolean(DRIVER);
export const NO_WEBKIT = 'it needs WebKitWebDriver, xvfb-run and dbus-run-session';

export type WebKit = Awaited<ReturnType<typeof startWebKit>>;

/** One window, with a display and a home folder of its own. */
export async function startWebKit() {
  await using stack = new AsyncDisposableStack();
  // The session's services outlast it by a moment, and may have a file system mounted there.
  const home = stack.adopt(scratchFolder(), (folder) =>
    expect(() => rmSync(folder, { recursive: true, force: true })).toPass({ timeout: WAIT_MILLIS }),
  );
  const port = await freePort();
  // All of it ends with its input, so also when the tests are killed.
  const script = `"$0" --host=${HOST} --port=${port} & read -r _; kill $!`;
  const display = spawn('xvfb-run', ['--auto-servernum', 'dbus-run-session', 'sh', '-c', script, DRIVER], {
    env: { PATH: process.env.PATH, HOME: home, NO_AT_BRIDGE: '1', WEBKIT_DISABLE_COMPOSITING_MODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const ended = once(display, 'exit');
  stack.defer(async () => {
    display.stdin.end();
    await ended;
  });
  const server = `http://${HOST}:${port}`;
  await waitForServer(server, WAIT_MILLIS);
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(server)
    .withCapabilities({ browserName: 'MiniBrowser' })
    .build();
  stack.defer(() => driver.quit());

  const text = (): Promise<string> => driver.executeScript('return document.body.innerText');
  const cleanUp = stack.move();
  return {
    driver,
    sees: (words: string) => expect.poll(text).toContain(words),
    /** The first control that is read out by one of these names. */
    press: (...names: string[]) =>
      expect(async () => {
        const named = names
          .map((name) => `@aria-label="${name}" or normalize-space()="${name}"`)
          .join(' or ');
        await driver.findElement({ xpath: `(//button | //label)[${named}]` }).click();
      }).toPass({ timeout: WAIT_MILLIS }),
    [Symbol.asyncDispose]: () => cleanUp.disposeAsync(),
  };
}

/** From the link to the receipt, for several questions and no equal ranks. */
export async function voteInWebKit({ driver, press, sees }: WebKit, link: string, answers: Marks[]) {
  await driver.get(link);
  await press('Start');
  for (const [index, marks] of answers.entries()) {
    await sees(`Question ${index + 1} of`);
    if (typeof marks === 'string') await driver.findElement({ css: 'textarea' }).sendKeys(marks);
    else for (const name of marks) await press(name, `Rank ${name}`);
    await press('Next', 'Review');
  }
  await press('Cast my vote');
  await sees(RECORDED);
}
