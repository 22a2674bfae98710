/** A room that stands alone, as programs make them and organisers' browsers may hold. */
import type { Page } from '@playwright/test';
import { keptVote } from 'ostraka';
import { publicKey } from 'ostraka/core';
import { storagePage } from '../fixtures/browser.ts';
import { ostraka } from '../support/cli.ts';
import { linkOf } from './support/elections.ts';
import { DESKTOP, expect, test } from './support/fixtures.ts';
import {
  adjourn,
  CHECKED_IN,
  certified,
  checkIn,
  choose,
  closeEarly,
  floor,
  presence,
  putMotion,
  READY,
} from './support/meeting.ts';
import { button, download, expectScreen, field, inspect } from './support/pages.ts';
import { dropDatabases } from './support/phone.ts';
import { pickFile } from './support/records.ts';

const NAMES = ['Alder', 'Birch', 'Cedar', 'Elm', 'Fir', 'Hazel', 'Larch', 'Oak'];
const MOTIONS = [
  'Plant a hedge <img src=x onerror=alert(1)>',
  'Which hedge?',
  'Buy a ladder',
  'Paint the gate',
];
const LOT = 'Who waters it';

const all = <T>(pages: Page[], act: (page: Page, index: number) => Promise<T>) => Promise.all(pages.map(act));

/**
 * Every page must show the count of exactly those ballots that their own pages call counted. That is all of
 * them, unless the machine is so busy that one misses its batch.
 */
async function expectResult(wording: string, options: string[], votes: Map<Page, string>, others: Page[]) {
  const voters = [...votes.keys()];
  const shown = await all([...voters, ...others], (page) => certified(page, wording));
  const verdicts = await all(voters, (page) => page.getByRole('heading', { level: 1 }).innerText());
  const counted = [...votes.values()].filter((vote, index) => {
    const verdict = vote ? 'Your ballot was counted' : 'Your blank ballot was counted';
    expect([verdict, 'Your ballot was left out']).toContain(verdicts[index]);
    return verdicts[index] === verdict;
  });
  expect(counted.length).toBeGreaterThanOrEqual(5);
  const expected = options.map((option) => `${option} ${counted.filter((vote) => vote === option).length}`);
  const blanks = counted.filter((vote) => !vote).length;
  if (blanks > 0) expected.push(`Blank ${blanks}`);
  for (const rows of shown) expect(rows.toSorted()).toEqual(expected.toSorted());
}

async function castVotes(wording: string, seats: Page[], votes: string[]) {
  await all(seats, (page, at) =>
    votes[at] ? choose(page, wording, votes[at]) : expectScreen(page, wording),
  );
  return new Map(seats.map((page, at) => [page, votes[at]]));
}

test('seven seats in two browsers hold a meeting, through every kind of trouble', { tag: '@alone' }, async ({
  net,
  visit,
}) => {
  const plan = net.organiser.planRoom({ title: 'Garden society', members: NAMES.length });
  const chair = await visit('chromium', 'about:blank', DESKTOP);
  const planting = await storagePage(chair.context(), net.url);
  const { id, title, network } = plan;
  const roll = { plan, names: NAMES, emails: NAMES.map(() => '') };
  await planting.evaluate(
    ([owner, vote]) => storage.merge(owner, { votes: [vote], draws: [] }),
    [
      { network, organiser: publicKey(network, linkOf(net.organiserLink).secret) },
      { ...keptVote(roll), roll, opened: true },
    ],
  );
  await Promise.all([planting.close(), net.organiser.openRoom(plan)]);
  await chair.goto(net.organiserLink);
  await chair.getByRole('button', { name: title }).click();
  const links: string[] = [];
  for (const name of NAMES) links.push(await field(chair, `Link for ${name}`).inputValue());
  const publicLink = await field(chair, 'Public link').inputValue();
  const room = net.client.room(id);
  const projector = await chair.context().newPage();
  await projector.goto(publicLink);

  const [latecomer, ...seats] = await Promise.all([7, 0, 1, 2].map((at) => visit('chromium', links[at])));
  await test.step('three are too few, and a link that is only opened is not present', async () => {
    await expectScreen(latecomer, 'Check in to the meeting');
    await inspect(latecomer);
    await all(seats, checkIn);
    for (const page of [chair, projector]) {
      await expect(presence(page)).toContainText('3 of 8 present');
    }
    await expect(presence(chair).getByRole('listitem')).toHaveText(NAMES.slice(0, 3));
    await expect(button(chair, 'Connect 3 devices')).toBeDisabled();
    await expect(chair.getByText('It takes 4 to 100 members')).toBeVisible();
    for (const page of [chair, projector, seats[0]]) await inspect(page);
  });

  await test.step('another member’s link takes a press, and a device that is replaced steps out', async () => {
    await seats[0].goto(links[1]);
    await expect(seats[0].getByText('This device has checked in with another link')).toBeVisible();
    await inspect(seats[0]);
    await button(seats[0], 'Go back to the other link').click();
    await expectScreen(seats[0], CHECKED_IN);

    const [idle, used] = [seats[2], await checkIn(await visit('chromium', links[2]))];
    await button(used, 'Use this device instead').click();
    await expectScreen(used, CHECKED_IN);
    await expectScreen(idle, 'You are checked in on another device');
    await inspect(idle);
    await idle.reload();
    await expectScreen(idle, 'Check in to the meeting');
    await idle.close();
    seats[2] = used;
  });

  await test.step('the rest join: one without WebRTC, and one from the public link', async () => {
    const [blocked, ...firefoxes] = await Promise.all([
      visit('chromium', net.url),
      ...[links[4], links[5], publicLink].map((link) => visit('firefox', link)),
    ]);
    await blocked.evaluate(() => Reflect.deleteProperty(globalThis, 'RTCPeerConnection'));
    await blocked.goto(links[3]);
    await all([blocked, ...firefoxes.slice(0, 2)], checkIn);
    const watcher = firefoxes[2];

    await field(watcher, 'Your personal link').fill(publicLink);
    await button(watcher, 'Join the meeting').click();
    await expect(watcher.getByRole('alert')).toContainText('not a member’s personal link');
    await field(watcher, 'Your personal link').fill(links[6].replace('#', '%23'));
    await button(watcher, 'Join the meeting').click();
    seats.push(blocked, ...firefoxes);
    await all(seats, (page) => expectScreen(page, CHECKED_IN));
  });

  await test.step('the seats connect directly, but for that one', async () => {
    await button(chair, 'Connect 7 devices').click();
    await all(seats, async (page, at) => {
      await expectScreen(page, READY);
      const kinds = at === 3 ? '0 direct, 6 through a relay' : '5 direct, 1 through a relay';
      await expect(page.getByText(`Connected to 6 of 6 other devices: ${kinds}`)).toBeVisible();
    });
  });

  await test.step('a seat and the chair reload in mid-motion, and a phone drops its storage’s connection', async () => {
    await putMotion(chair, MOTIONS[0]);
    await choose(seats[1], MOTIONS[0], 'Abstain');
    const votes = await castVotes(MOTIONS[0], seats, ['Yes', 'No', 'Yes', 'Yes', 'No', '', 'Yes']);
    await expect(projector.getByRole('timer')).toBeVisible();
    await Promise.all([seats[0].reload(), chair.reload()]);
    await expect(field(seats[0], 'Yes')).toBeChecked();
    await inspect(seats[0]);
    await expect(seats[0].getByText('Connected to 6 of 6')).toBeVisible();
    await dropDatabases(seats[2].workers()[0]);
    await closeEarly(chair);
    await expectResult(MOTIONS[0], ['Yes', 'No', 'Abstain'], votes, [chair, projector]);
  });

  await test.step('a lot is the same everywhere', async () => {
    await button(chair, 'Lots').click();
    await field(chair, 'What the lots are for').fill(LOT);
    await button(chair, 'Enter everyone present, by member number').click();
    await field(chair, 'Number to draw').fill('2');
    await button(chair, 'Draw the lots').click();
    const [named, projected, ...elsewhere] = await all([chair, projector, ...seats], (page) =>
      certified(page, LOT),
    );
    expect(named).toHaveLength(2);
    expect(projected).toEqual(named);
    // Only the chair's browser knows the names.
    for (const shown of elsewhere) expect(shown).toEqual(named.map((row) => row.replace(/ \(.*/, '')));
  });

  await test.step('the next cascade carries an amendment past a dead relay', async () => {
    const options = ['Beech', 'Holly', 'Yew'];
    await chair.getByRole('region', { name: 'All items' }).getByText(MOTIONS[0]).first().click();
    await button(chair, 'Amend this motion').click();
    await chair.getByText('Answers: yes, no or abstain').click();
    await field(chair, 'Kind of answer').selectOption('one');
    await field(chair, 'Options').fill(options.join('\n'));
    await putMotion(chair, MOTIONS[1]);
    const votes = await castVotes(MOTIONS[1], seats, ['Yew', 'Yew', 'Holly', 'Yew', 'Beech', 'Yew', 'Holly']);
    await expect(seats[4].getByText(`It amends: ${MOTIONS[0]}`)).toBeVisible();

    // Of four relays, the second cascade leaves out the last of the first.
    const doomed = net.local.relays[(await room.status()).agenda.at(-1).business.route.at(-1)];
    await doomed.stop('SIGKILL');
    try {
      await closeEarly(chair);
      await expectResult(MOTIONS[1], options, votes, [chair, projector]);
      const carriers = await all(seats, (page) =>
        page.locator('dt:text-is("Cascade that carried the batch") + dd').allTextContents(),
      );
      expect(carriers.flat()).not.toEqual([]);
      expect(carriers.flat()).not.toContain('1');
    } finally {
      doomed.start();
      await doomed.ready();
    }
  });

  await test.step('two tabs close, and the vote still ends', async () => {
    await putMotion(chair, MOTIONS[2]);
    const leavers = seats.splice(5);
    const votes = await castVotes(MOTIONS[2], seats, ['No', 'No', 'Abstain', 'No', 'Yes']);
    await all(leavers, (page) => page.close());
    await all(seats, (page) => expect(page.getByText('Connected to 4 of 6')).toBeVisible());
    await closeEarly(chair);
    await expectResult(MOTIONS[2], ['Yes', 'No', 'Abstain'], votes, [chair, projector]);
    await expect(floor(projector)).toContainText('no ballot from 2 devices');
  });

  await test.step('a third leaves, and the next motion has too few seats', async () => {
    await seats.pop().close();
    await putMotion(chair, MOTIONS[3]);
    await closeEarly(chair);
  });

  // These two fill the half minute in which the rules still wait for a result.
  await test.step('the public link leads back in a second tab, which takes the seat', async () => {
    const second = await seats[1].context().newPage();
    await second.goto(publicLink);
    await expect(second.getByText('Connected to 3 of 6')).toBeVisible();
    await expectScreen(seats[1], 'This meeting is open in another tab');
    await button(seats[1], 'Use this tab').click();
    await expectScreen(second, 'This meeting is open in another tab');
    await second.close();
  });

  await test.step('a latecomer waits', async () => {
    const operators = latecomer.getByText(/^One operator, “local”.* cannot read a vote/);
    await expect(operators).toBeVisible();
    await checkIn(latecomer);
    await expectScreen(latecomer, 'You cannot vote yet');
    await expect(operators).toBeVisible();
    await expect(presence(chair)).toContainText('1 latecomer is waiting');
  });

  await test.step('every page says so, and the chair seats those who are left', async () => {
    await all(seats, (page) => expect(page.getByText('Too few devices are connected')).toBeVisible());
    await all([chair, projector, ...seats], (page) =>
      expect(floor(page)).toContainText('This item has no result'),
    );
    await button(chair, 'Call the roll').click();

    await button(chair, 'Connect 5 devices').click();
    await all([...seats, latecomer], (page) => expectScreen(page, READY));
  });

  await test.step('the minutes pass the command and the verify page', async () => {
    await adjourn(chair);
    await expectScreen(latecomer, 'The meeting has ended');
    const { path, bytes } = await download(chair, 'Download the minutes');
    expect(bytes.includes('Hazel')).toBe(false);
    const { status, json } = await ostraka('verify', path, '--network', net.local.id);
    expect(status).toBe(0);
    expect(json.adjourned).toBe(true);
    expect(json.items.map(({ title, fate }) => `${title}: ${fate}`)).toEqual([
      ...['Seating of 7', MOTIONS[0], LOT, MOTIONS[1], MOTIONS[2]].map((title) => `${title}: settled`),
      `${MOTIONS[3]}: lapsed`,
      'Seating of 5: settled',
    ]);

    const readable = (await download(chair, 'Download a readable copy')).bytes.toString();
    for (const part of ['&lt;img src=x', 'Hazel', 'One operator, “local”', json.items[1].statement])
      expect(readable).toContain(part);
    expect(readable).not.toContain('<img');

    await latecomer.goto(
      await latecomer.getByRole('link', { name: 'Check minutes' }).evaluate((link) => link.href),
    );
    await pickFile(latecomer, bytes);
    await expectScreen(latecomer, 'The minutes pass every check');
    await expect(latecomer.getByText(json.items[1].statement)).toBeVisible();
    await expect(latecomer.getByText('One operator, “local”')).toBeVisible();
    for (const page of [chair, latecomer]) await inspect(page);
    await pickFile(latecomer, Buffer.from(bytes.with(-40, bytes.at(-40) ^ 1)));
    await expectScreen(latecomer, 'This file fails the check');
  });
});
