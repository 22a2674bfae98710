import type { Page } from '@playwright/test';

/** The signed ballots that the browser holds, each as text. */
export const storedBallots = (page: Page): Promise<string[]> =>
  page.evaluate(async () => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    const database = await done(indexedDB.open('ostraka-ballots'));
    const ballots = await done(database.transaction('ballots').objectStore('ballots').getAll());
    database.close();
    // The others are the seeds of device keys.
    return ballots.filter(({ length }) => length > 32).map(String);
  });
