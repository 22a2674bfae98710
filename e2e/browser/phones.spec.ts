/** A member's phone, over the life of a register. */
import { decodeLink, encodeLink } from 'ostraka';
import { keptIn, storagePage } from '../fixtures/browser.ts';
import { VERSIONS } from '../fixtures/frozen.ts';
import { YES_NO } from '../support/testnet.ts';
import { linkOf } from './support/elections.ts';
import { expect, PHONE, test } from './support/fixtures.ts';
import { button, expectScreen, field, fillIn, inspect, RECORDED } from './support/pages.ts';
import { dropDatabases, saveKey } from './support/phone.ts';

test('every store goes on when the browser drops its connection', async ({ engines }) => {
  const { owner } = await keptIn(VERSIONS.at(-1));
  for (const browser of [engines.chromium, engines.firefox]) {
    const page = await storagePage(browser);
    const journal = await page.evaluateHandle(() => storage.browserSeatStore().open('seat', () => undefined));
    const write = (value: number) =>
      journal.evaluate(
        async (journal, { owner, value }) => {
          const bytes = Uint8Array.of(value);
          await journal.write([{ type: 'put', key: bytes, value: bytes }]);
          await storage.browserStore().put('ballot', bytes);
          await storage.saveOrganiserLink({ ...owner, fragment: `${value}` });
        },
        { owner, value },
      );
    await write(1);
    await dropDatabases(page, 'before');
    await write(2);
    await dropDatabases(page, 'during');
    await write(3);
    const found = await page.evaluate(async () => ({
      seat: (await storage.browserSeatStore().open('seat', () => undefined)).records.map(
        ({ value }) => value[0],
      ),
      ballot: (await storage.browserStore().get('ballot'))[0],
      organiserLinks: (await storage.listOrganiserLinks()).map(({ fragment }) => fragment),
    }));
    expect(found).toEqual({ seat: [1, 2, 3], ballot: 3, organiserLinks: ['3'] });
    await expect(write(4)).rejects.toThrow('opened in another tab');
    await page.close();
  }
});

test('a phone keeps track of whose ballot and which vote it shows', async ({ net, visit }) => {
  const { organiser, url } = net;
  const plan = organiser.planRegister({ title: 'Club', members: 4, isEnrolled: true });
  await organiser.open(plan);
  const invitations = organiser.links(plan, url);
  const [own, proxy] = await Promise.all(
    invitations.slice(0, 2).map(async (invitation) => {
      const secret = await net.client.register(plan.id).enrol(decodeLink(new URL(invitation).hash.slice(1)));
      return `${url}#${encodeLink({ role: 'standing', network: net.local.id, register: plan.id, secret })}`;
    }),
  );
  const phone = await visit('chromium', own, PHONE, { hasTouch: true });
  await expect(phone.getByText('Only a vote shows whether this link is still on')).toBeVisible();
  const put = async (title: string, times: { seconds: number } | { closesAt: number }) => {
    const form = { ...YES_NO, title, questions: [{ ...YES_NO.questions[0], prompt: title }] };
    const poll = await organiser.planFor({ plan, names: [] }, { form, ...times });
    await organiser.open(poll.plan);
    return poll.plan.id;
  };
  await put('Board', { closesAt: Date.now() + 3_600_000 });
  const shown = phone.getByRole('group', { name: 'Whose vote' }).getByRole('button', { pressed: true });

  await test.step('a moved key is found again from the invitation, and another’s link asks first', async () => {
    await phone.goto(invitations[0]);
    await expectScreen(phone, 'Board');
    await phone.goto(proxy);
    await expectScreen(phone, 'This device already has another link');
    await inspect(phone);
    // As a device that an earlier release let hold a proxy's link.
    const planting = await storagePage(phone.context(), url);
    await planting.evaluate(
      ([register, secret, held]) => storage.saveHolding(register, secret, { proxies: [held] }),
      [plan.id, linkOf(own).secret, linkOf(proxy).secret],
    );
    await planting.close();
    await phone.bringToFront();
    await button(phone, 'Go back to the other link').click();
    await expect(shown).toContainText('My own vote');
    expect(phone.url()).toBe(invitations[0]);
  });

  await test.step('a proxy’s review is still theirs after a reload', async () => {
    await button(phone, 'Proxy 1 not cast').click();
    await fillIn(phone, [['No']]);
    await phone.reload();
    await expect(phone.locator('.review p')).toHaveText('No');
    await expect(shown).toContainText('Proxy 1');
  });

  await test.step('a motion that has ended does not hide the open vote', async () => {
    const ignored = await put('Buy a ladder', { seconds: 600 });
    await expectScreen(phone, 'Buy a ladder');
    await organiser.cancel(ignored);
    await expectScreen(phone, 'Board');

    const motion = await put('Paint the gate', { seconds: 600 });
    await expectScreen(phone, 'Paint the gate');
    await expect(phone.getByText('Your whole ballot is blank')).toHaveCount(0);
    await button(phone, 'Proxy 1 not cast').click();
    await button(phone, 'Cast my vote').click();
    await expect(phone.getByRole('alert')).toContainText('Your whole ballot is blank');
    await inspect(phone);
    await field(phone, 'Yes').check();
    await phone.reload();
    await expect(field(phone, 'Yes')).toBeChecked();
    await button(phone, 'Cast my vote').click();
    await expectScreen(phone, RECORDED);
    await organiser.close(motion);
    await expect(phone.getByText('Another vote is still open')).toBeVisible();
    await inspect(phone);
    await button(phone, 'Board').click();
    await expectScreen(phone, 'Board');
  });

  await test.step('a newcomer is told that the key is ready, and a stranger that the link is not listed', async () => {
    const newcomer = await visit('chromium', invitations[2]);
    await button(newcomer, 'Make my key').click();
    await saveKey(newcomer);
    await expectScreen(newcomer, 'You joined after this vote was created');
    await inspect(newcomer);

    const link = { network: net.local.id, register: plan.id };
    const german = await visit('chromium', `${url}#${encodeLink({ role: 'register', ...link })}`, PHONE, {
      locale: 'de-DE',
    });
    const paste = async (text: string) => {
      await german.locator('.join input').fill(text);
      await german.locator('.join button').click();
    };
    await paste(net.organiserLink);
    await expect(german.getByRole('alert')).toContainText('nicht der persönliche Link eines Mitglieds');
    const removed = `${url}#${encodeLink({ role: 'standing', ...link, secret: '5a'.repeat(32) })}`;
    await paste(`https://filter.example.com/?url=${encodeURIComponent(removed)}&data=1`);
    await expectScreen(german, 'Dieser Link steht nicht auf der Liste dieser Abstimmung');
    await inspect(german);
  });
});
