import type { Page } from '@playwright/test';
import { ostraka } from '../support/cli.ts';
import { canRelay, startTurn } from '../support/turn.ts';
import { DESKTOP, expect, test } from './support/fixtures.ts';
import { lockablePhone } from './support/freezing.ts';
import {
  castMotion,
  certified,
  checkIn,
  choose,
  closeEarly,
  createMeeting,
  floor,
  presence,
  putMotion,
} from './support/meeting.ts';
import { button, closePoll, download, expectScreen, field, inspectBoth } from './support/pages.ts';

const [HEDGE, GATE, LADDER, LOT] = ['Plant a hedge', 'Paint the gate', 'Buy a ladder', 'Who waters it'];
const COUNTED = 'Your ballot was counted';

/** As behind a firewall that lets nothing in. */
function relayOnly() {
  globalThis.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(configuration) {
      super({ ...configuration, iceTransportPolicy: 'relay' });
    }
  };
}

test('phones that lock, and one that only a TURN server reaches, hold a meeting', async ({ net, visit }) => {
  test.skip(!canRelay, 'It needs coturn and a network namespace');
  await using opened = new AsyncDisposableStack();
  const turn = opened.adopt(await startTurn(net.dir), (it) => it.stop());
  net.local.directory.iceServers = [turn.iceServer];
  opened.defer(() => void Reflect.deleteProperty(net.local.directory, 'iceServers'));

  const chair = await visit('chromium', net.organiserLink, DESKTOP);
  const links = await createMeeting(chair, ['Alder', 'Birch', 'Cedar', 'Elm']);
  await button(chair, 'Open the meeting').click();

  const [open, walled] = [await visit('chromium', links[0]), await visit('chromium', net.url)];
  await walled.evaluate(relayOnly);
  await walled.goto(links[1]);
  const chromium = opened.use(await lockablePhone('chromium', links[2]));
  const firefox = opened.use(await lockablePhone('firefox', links[3]));
  const seats = [open, walled, chromium.page, firefox.page];
  const areDirect = (page: Page) => expect(page.getByText('3 direct, 0 through a relay')).toBeVisible();
  const vote = (wording: string, ...votes: string[]) =>
    Promise.all(votes.map((option, at) => choose(seats[at], wording, option)));

  await test.step('the first motion connects every pair by WebRTC', async () => {
    await Promise.all(seats.map(checkIn));
    await expect(presence(chair)).toContainText('4 of 4 present');
    await expect(field(chair, 'Who counts')).toHaveValue('devices');
    await putMotion(chair, HEDGE);
    await Promise.all(seats.map(areDirect));
  });

  await test.step('a confirmed vote counts while its phone is locked', async () => {
    await vote(HEDGE, 'Yes', 'Yes', 'No', 'Abstain');
    const { page } = chromium;
    await inspectBoth(page);
    await button(page, 'Confirm my vote now').click();
    await button(page, 'Confirm').click();
    await expect(page.getByText('Your vote is handed in')).toBeVisible();
    await page.reload();
    await expect(page.getByText('Your vote is handed in')).toBeVisible();
    await inspectBoth(page);
    chromium.lock();
    await closeEarly(chair);
    expect(await certified(chair, HEDGE)).toEqual(['Yes 2', 'No 1', 'Abstain 1']);
    chromium.unlock();
    await expectScreen(page, COUNTED);
  });

  await test.step('a phone that was locked until its links died votes once it wakes', async () => {
    await button(floor(chair), 'Amend this motion').click();
    await putMotion(chair, GATE);
    await vote(GATE, 'No', 'No', 'No', 'Yes');
    await expect(open.getByText(`It amends: ${HEDGE}`)).toBeVisible();
    firefox.lock();
    const reach = (count: number) =>
      Promise.all(
        seats.slice(0, 3).map((page) => expect(page.getByText(`Connected to ${count} of 3`)).toBeVisible()),
      );
    await reach(2);
    firefox.unlock();
    await reach(3);
    await closeEarly(chair);
    expect((await certified(chair, GATE)).toSorted()).toEqual(['Abstain 0', 'No 3', 'Yes 1']);
    await expectScreen(firefox.page, COUNTED);
  });

  await test.step('the devices draw a lot', async () => {
    await button(chair, 'Lots').click();
    await field(chair, 'What the lots are for').fill(LOT);
    await field(chair, 'Entrants').fill('North\nSouth');
    await button(chair, 'Draw the lots').click();
    const drawn = await certified(chair, LOT);
    expect(['North', 'South']).toContain(drawn.join());
    expect(await certified(open, LOT)).toEqual(drawn);
  });

  await test.step('the same motion without that phone would show its vote, and stays sealed', async () => {
    firefox.lock();
    await putMotion(chair, GATE);
    await vote(GATE, 'No', 'No', 'No');
    await closeEarly(chair);
    await expect(floor(chair)).toContainText('Item 2 asked the same');
    await expectScreen(open, 'The votes were not opened');
    await inspectBoth(open);
    await button(floor(chair), 'Put it again').click();
    await inspectBoth(chair);
    await button(chair, 'Put it anyway').click();
    await expect(open.getByText('This was counted before, as item 2')).toBeVisible();
    await inspectBoth(open);
    await button(chair, 'Withdraw').click();
    await expectScreen(open, 'The motion was withdrawn');
  });

  await test.step('when a second phone locks the chair is told, and one press turns to the relays', async () => {
    await putMotion(chair, LADDER);
    chromium.lock();
    await expect(chair.getByText('Too few of the members’ devices are connected')).toBeVisible();
    await inspectBoth(chair);
    await button(chair, 'Put it through the relays').click();
    await expect(floor(chair)).toContainText('put again');
    chromium.unlock();
    await Promise.all(
      seats.slice(0, 3).map(async (page) => {
        await button(page, 'Cast my vote').waitFor();
        await castMotion(page, LADDER, 'Yes');
      }),
    );
    await closePoll(chair);
    expect(await certified(chair, LADDER, 'relays')).toEqual(['Yes 3', 'No 0', 'Abstain 0']);
  });

  await test.step('the minutes prove each count', async () => {
    const { json } = await ostraka('verify', (await download(chair, 'Download the minutes')).path);
    const counted = { countedBy: 'devices', audited: true };
    expect(json.items).toMatchObject([
      counted,
      { ...counted, follows: { kind: 'amendment', of: 1 } },
      { countedBy: 'devices', type: 'lot', fate: 'settled' },
      { staysSealed: true },
      { fate: 'withdrawn' },
      { title: LADDER, fate: 'withdrawn' },
      { title: LADDER, countedBy: 'relays', audited: true },
    ]);
  });
});
