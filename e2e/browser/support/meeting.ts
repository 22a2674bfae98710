/** What people do in a meeting, and what they see. */
import type { Page } from '@playwright/test';
import { expect } from './fixtures.ts';
import { button, expectScreen, field } from './pages.ts';

export const SEATED = 'You have a seat';

export async function checkIn(member: Page) {
  await button(member, 'Check in').click();
  return member;
}

export const floor = (page: Page) => page.getByRole('region', { name: 'Before the meeting' });

export const presence = (page: Page) => page.getByRole('region', { name: 'Who is here' });

/** The button may show before the rules allow it, and Playwright waits until they do. */
export async function putMotion(chair: Page, wording: string, time = '10 minutes') {
  await field(chair, 'Motion').fill(wording);
  await field(chair, 'Time to vote').selectOption(time);
  await button(chair, 'Put to the vote').click();
  await expect(floor(chair).getByRole('heading')).toHaveText(wording);
}

export const closeEarly = (chair: Page) => chair.getByRole('button', { name: /^Close early/ }).click();

export async function choose(member: Page, wording: string, option: string) {
  await expectScreen(member, wording);
  await field(member, option).check();
  await expect(member.getByText('Your choice is saved')).toBeVisible();
}

/** The bars of the chart, or the winners of the lot, once the page shows the item certified. */
export async function certified(page: Page, wording: string) {
  const shown = floor(page).filter({ hasText: wording });
  await expect(shown.getByText(/^Signed by \d+ of \d+ seats/)).toBeVisible();
  const rows = shown.locator('figure li, [aria-label="Drawn by lot"] bdi');
  return (await rows.allTextContents()).map((row) => row.replace('Winner', '').replace(/\s+/g, ' '));
}
