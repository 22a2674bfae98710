import { expect, test } from './support/fixtures.ts';
import { expectScreen, inspect } from './support/pages.ts';

const CASES = [
  ['en-US', 'This browser is too old', 'WebAssembly.validate = () => false'],
  ['de-AT', 'Dieser Browser ist zu alt', 'delete Array.prototype.toSorted; delete Object.hasOwn'],
  ['fr', 'WebAssembly est désactivé dans ce navigateur', 'delete globalThis.WebAssembly'],
  ['es-MX', 'Este navegador es demasiado antiguo', 'WebAssembly.validate = () => false'],
];

test('a browser that cannot run the pages is told why, in its language', async ({ net, visit }) => {
  for (const [locale, title, handicap] of CASES) {
    const page = await visit('chromium', 'about:blank', undefined, { locale });
    await page.addInitScript(handicap);
    // To a browser that cannot parse them, the modules may as well be empty.
    if (locale === 'es-MX')
      await page.route('**/index-*.js', (route) => route.fulfill({ contentType: 'text/javascript' }));
    await page.goto(net.organiserLink, { waitUntil: 'networkidle' });
    await expectScreen(page, title);
    await expect(page.locator('html')).toHaveAttribute('lang', locale.slice(0, 2));
    expect(page.workers()).toEqual([]);
    if (locale === 'en-US') {
      await expect(page.getByText('You need iOS 16.4 or later')).toBeVisible();
      await inspect(page);
    }
    await page.close();
  }
});
