/** What people do in a meeting, and what they see. */
import type { Page } from '@playwright/test';
import { expect } from './fixtures.ts';
import { button, expectScreen, field, RECORDED } from './pages.ts';
import { saveFirstCopy } from './register.ts';

export const READY = 'Your device is ready';
export const CHECKED_IN = 'You are checked in';

/** From an organiser's first screen to the meeting's page. Gives the members' links. */
export async function createMeeting(chair: Page, names: string[], settings: Record<string, string> = {}) {
  await chair.getByRole('button', { name: /^A meeting/ }).click();
  await expectScreen(chair, 'New meeting');
  const typed = { Title: 'Garden society', 'List of members': names.join('\n'), ...settings };
  for (const [label, value] of Object.entries(typed)) await field(chair, label).fill(value);
  await button(chair, 'Create meeting').click();
  await saveFirstCopy(chair);
  return Promise.all(names.map((name) => field(chair, `Link for ${name}`).inputValue()));
}

export async function checkIn(member: Page) {
  await button(member, 'Check in').click();
  return member;
}

export const floor = (page: Page) => page.getByRole('region', { name: 'Before the meeting' });
export const presence = (page: Page) => page.getByRole('region', { name: 'Who is here' });

/** The button may show before the rules allow it, and Playwright waits until they do. */
export async function offerMotion(chair: Page, wording: string, time = '10 minutes') {
  await field(chair, 'Wording of the motion').fill(wording);
  await field(chair, 'Time to vote').selectOption(time);
  await button(chair, 'Put to the vote').click();
}

export async function putMotion(chair: Page, wording: string, time?: string) {
  await offerMotion(chair, wording, time);
  await expect(floor(chair).getByRole('heading', { level: 2 })).toHaveText(wording);
}

export async function recordProxy(chair: Page, giver: string, holder: string) {
  if (!(await field(chair, 'Given by').isVisible())) await chair.getByText('Record a proxy').click();
  await field(chair, 'Given by').selectOption({ label: giver });
  await field(chair, 'Held by').selectOption({ label: holder });
  await button(chair, 'Record the proxy').click();
}

export async function adjourn(chair: Page) {
  await button(chair, 'Adjourn the meeting').click();
  await button(chair, 'Adjourn').click();
}

export const closeEarly = (chair: Page) => chair.getByRole('button', { name: /^Close early/ }).click();

/** On a motion that the members' devices count. */
export async function choose(member: Page, wording: string, option: string) {
  await expectScreen(member, wording);
  await field(member, option).check();
  await expect(member.getByText('Your choice is saved')).toBeVisible();
}

/** On a motion that the relays count. */
export async function castMotion(member: Page, wording: string, option: string) {
  await expectScreen(member, wording);
  await field(member, option).check();
  await button(member, 'Cast my vote').click();
  await expectScreen(member, RECORDED);
}

/** The bars of the chart, or the winners of the lot, once the page shows the result. */
export async function certified(page: Page, wording: string, by: 'devices' | 'relays' = 'devices') {
  const shown = floor(page).filter({ hasText: wording });
  await expect(shown.locator('.counted-by')).toContainText(by);
  const rows = shown.locator('figure li, [aria-label="Drawn by lot"] bdi');
  return (await rows.allTextContents()).map((row) => row.replace('Winner', '').replace(/\s+/g, ' '));
}
