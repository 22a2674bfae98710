import type { Page } from '@playwright/test';
import { button, download, field } from './pages.ts';

/** The last step of making a register. */
export async function saveFirstCopy(page: Page) {
  for (const label of ['Passphrase', 'Passphrase again'])
    await field(page, label).fill('ash birch cedar elm');
  await download(page, 'Download a backup');
  await button(page, 'Continue').click();
}
