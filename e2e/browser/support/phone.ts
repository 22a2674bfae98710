/** What phones, and people with phones, do. */
import type { Locator, Page, Worker } from '@playwright/test';
import { button, download } from './pages.ts';

export const SAVE_KEY = 'Save a copy of your key';

/** Finishes an enrolment after "Make my key", and gives the link in the key's file. */
export async function saveKey(page: Page) {
  const { bytes } = await download(page, 'Download my key');
  await button(page, 'I have saved my copy').click();
  return /http\S+/.exec(bytes.toString())[0];
}

/** Two taps on one spot. The page's timers stand still between them, so a busy machine cannot part them. */
export async function doubleTap(target: Locator) {
  const page = target.page();
  await target.tap({ trial: true });
  const { x, y, width, height } = await target.boundingBox();
  const resume = await page.evaluateHandle(() => {
    const [original, held] = [setTimeout, []];
    Object.assign(window, { setTimeout: (...args) => void held.push(args) });
    return () => {
      Object.assign(window, { setTimeout: original });
      for (const args of held) original(...args);
    };
  });
  for (let taps = 0; taps < 2; taps++) {
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await page.waitForTimeout(200);
  }
  await resume.evaluate((run) => run());
}

/** As iOS does in the background: each connection that is open now proves dead, before or during its next use. */
export function dropDatabases(realm: Page | Worker, when: 'before' | 'during' = 'before') {
  return realm.evaluate((when) => {
    const [{ transaction }, dropped] = [IDBDatabase.prototype, new Set()];
    IDBDatabase.prototype.transaction = function (...args) {
      if (dropped.has(this.name)) return transaction.apply(this, args);
      dropped.add(this.name);
      if (when === 'before') this.close();
      const begun = transaction.apply(this, args);
      this.close();
      queueMicrotask(() => begun.abort());
      return begun;
    };
  }, when);
}
