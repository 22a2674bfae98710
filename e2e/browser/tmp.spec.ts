import { DESKTOP, test } from './support/fixtures.ts';
import { button, field } from './support/pages.ts';
test('x', async ({ net, visit }) => {
  const page = await visit('chromium', net.organiserLink, DESKTOP);
  page.on('console', (m) => console.log('C', m.text()));
  page.on('websocket', (s) => { console.log('WS', s.url()); s.on('socketerror', (e) => console.log('SE', e)); s.on('close', () => console.log('closed')); s.on('framereceived', (f) => console.log('<', f.payload.length)) });
  await field(page, 'Title').fill('Hedge');
  await page.workers()[0].evaluate(() => { for (const k of ['Error','TypeError']) { const E = globalThis[k]; globalThis[k] = new Proxy(E, {construct(t,a,n){ const e = Reflect.construct(t,a,n); console.log(e.stack.slice(0,200)); return e}, apply(t,_,a){const e=t(...a); console.log(e.stack.slice(0,200)); return e}}) } });
  await field(page, 'Wording').fill('Shall we plant one?');
  await field(page, 'Number of voters').fill('6');
  await button(page, 'Create poll').click();
  await page.waitForTimeout(9000); console.log(await page.locator('main').textContent());
});
