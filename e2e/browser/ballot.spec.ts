import { expect, PHONE, test } from './support/fixtures.ts';
import { button, expectScreen, field } from './support/pages.ts';
import { doubleTap } from './support/phone.ts';

const options = ['Ash', 'Birch', 'Cedar'];
const FORM = {
  title: 'Planting',
  description: '',
  questions: [
    { prompt: 'Trees', kind: { type: 'ranked', options, method: 'schulze', seats: 1, ties: true } },
    { prompt: 'Hedges', kind: { type: 'upTo', options, max: 2, seats: 1 } },
    { prompt: 'Motto', kind: { type: 'text', maxBytes: 5 } },
  ],
};

test('a ballot can be ranked by keyboard, keeps to its limits and survives a reload', async ({
  net,
  visit,
}) => {
  const page = await visit('chromium', (await net.openPoll(2, FORM)).links[0]);
  const press = async (key: string, thenFocused: string) => {
    await page.keyboard.press(key);
    await expect(field(page, thenFocused)).toBeFocused();
  };
  await button(page, 'Start').click();
  await expect(page.getByRole('heading', { name: 'Trees' })).toBeFocused();
  await press('Tab', 'Rank Ash');
  await press('Enter', 'Rank Birch');
  await press('Enter', 'Rank Cedar');
  await press('Enter', 'Move Cedar down');
  await press('Shift+Tab', 'Move Cedar up');
  await press('Enter', 'Move Cedar up');
  await expect(page.getByText('Cedar is ranked 2.')).toBeAttached();
  await press('Enter', 'Move Cedar up');
  await expect(page.getByText('Cedar is ranked 1.')).toBeAttached();
  await field(page, 'Birch: equal to the one above').check();
  await button(page, 'Next').click();

  await field(page, 'Cedar').check();
  await field(page, 'Ash').check();
  await expect(field(page, 'Birch')).toBeDisabled();
  await button(page, 'Next').click();

  await expect(page.getByText('could identify you')).toBeVisible();
  await field(page, 'Your answer').fill('ééé');
  await button(page, 'Review').click();
  await expect(page.getByRole('alert')).toContainText('Too long');
  await field(page, 'Your answer').fill('a\u202Eb');
  await button(page, 'Review').click();
  await expect(page.getByRole('alert')).toContainText('hidden control character');
  await field(page, 'Your answer').fill('Grow');
  await button(page, 'Review').click();
  await expectScreen(page, 'Check your answers');

  await page.reload();
  await expect(page.getByRole('listitem').getByRole('paragraph')).toHaveText([
    ...['1. Cedar', '2. Ash', '2. Birch'],
    ...['Ash', 'Cedar'],
    'Grow',
  ]);
  await page.goBack();
  await expectScreen(page, 'Motto');
});

test('a double tap presses once', async ({ net, visit }) => {
  const [trees, hedges] = FORM.questions;
  const { links } = await net.openPoll(2, {
    ...FORM,
    questions: [hedges, { ...hedges, prompt: 'Ferns' }, trees],
  });
  const page = await visit('chromium', links[0], PHONE, { hasTouch: true });
  await button(page, 'Start').tap();
  await doubleTap(button(page, 'Next'));
  await expectScreen(page, 'Ferns');
  await button(page, 'Next').tap();
  await button(page, 'Rank Ash').tap();
  await doubleTap(button(page, 'Rank Birch'));
  await doubleTap(button(page, 'Move Birch up'));
  await expect(page.getByRole('list', { name: 'Your ranking' }).locator('.name')).toHaveText([
    'Birch',
    'Ash',
  ]);
  await doubleTap(button(page, 'Review'));
  await expectScreen(page, 'Check your answers');
});
