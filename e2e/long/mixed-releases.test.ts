/** An operator's upgrade, with real processes: the relays of the earlier release are replaced one at a time, and the rules rise. */
import { rmSync } from 'node:fs';
import * as today from 'ostraka';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { type LocalNetwork, LocalRelay } from '../../relay/src/local/network.ts';
import { readConfig } from '../../relay/src/service/config.ts';
import { ostraka } from '../support/cli.ts';
import { releaseIn } from '../support/release.ts';
import { choice, scratchFolder, until, YES_NO } from '../support/testnet.ts';

/** A built checkout of the earlier release, which `npm test -- long` provides. */
const root = process.env.OSTRAKA_RELEASE;
if (!root) console.warn('skipped: no earlier release is built');

const [YES, NO] = [0, 1];
const EPOCH_BLOCKS = 16;
/** Two voters cast before the first replacement, and two after each. */
const VOTERS = 10;

interface Client {
  library: typeof today;
  network: today.Network;
}

describe.skipIf(!root)('a network of two releases', { timeout: 600_000 }, () => {
  let dir: string;
  let local: LocalNetwork;
  let earlier: Client;
  let current: Client;
  /** Open from before the first replacement until after the last. */
  let longPoll: Poll;
  /** Planned under rules 1. */
  let unopened: today.PollPlan;

  type Poll = Awaited<ReturnType<typeof openPoll>>;

  const organiserOf = ({ network }: Client) => network.organiser(local.organiser);

  async function openPoll(client: Client, voters: number) {
    const organiser = organiserOf(client);
    const plan = organiser.plan({ form: YES_NO, voters, closesAt: Date.now() + 86_400_000 });
    await organiser.open(plan);
    return { id: plan.id, unused: [...plan.secrets], receipts: [] as today.Receipt[] };
  }

  /** A voter with the earlier library says Yes, and one with today's says No. */
  async function voteWithBoth(poll: Poll) {
    const vote = async ({ network }: Client, option: number) => {
      const voter = await network.voter({ poll: poll.id, secret: poll.unused.pop() });
      poll.receipts.push(await voter.cast(choice(option)).finally(() => voter.close()));
    };
    await Promise.all([vote(earlier, YES), vote(current, NO)]);
  }

  /** Each library downloads the record and verifies it, and finds every receipt in it. */
  async function closeAndVerify(closer: Client, poll: Poll) {
    await organiserOf(closer).close(poll.id);
    const half = poll.receipts.length / 2;
    const tally = { questions: [{ count: { totals: [half, half, 0] } }] };
    for (const { library, network } of [earlier, current]) {
      expect((await network.poll(poll.id).result()).tally).toMatchObject(tally);
      const record = await library.verifyRecord(await network.poll(poll.id).record(), { network: local.id });
      expect(record.result.tally).toMatchObject(tally);
      for (const { ballot } of poll.receipts) expect(record.find(ballot)).toMatchObject({ counted: true });
      record.close();
    }
  }

  /** Two epochs on, the rounds come from secrets that these relays dealt. All must serve the same, and blame nobody. */
  async function expectAllWell() {
    const round = (await current.network.round()).round + 2 * EPOCH_BLOCKS;
    for (const relay of local.relays) await until(async () => (await relay.health())?.round >= round);
    const { randomness } = await earlier.network.round(round);
    expect(await current.network.round(round)).toMatchObject({ randomness });
    for (const relay of local.relays) {
      expect(await (await fetch(`${relay.url}/beacon/${round}`)).json()).toMatchObject({ randomness });
      expect(await relay.health()).toMatchObject({ peers: 3, keyShares: true, blamed: 0 });
    }
  }

  async function startToday(id: number) {
    const { folder } = local.relays[id];
    local.relays[id] = new LocalRelay({ folder, config: readConfig(folder) });
    local.relays[id].start();
    await local.relays[id].ready();
  }

  async function upgrade(id: number) {
    // Its count of offences ends with it.
    expect(await local.relays[id].health()).toMatchObject({ blamed: 0 });
    await local.relays[id].stop();
    await startToday(id);
    await voteWithBoth(longPoll);
    await expectAllWell();
  }

  beforeAll(async () => {
    const release = releaseIn(root);
    const { LocalNetwork } = release.module('./relay/src/local/network.ts');
    dir = scratchFolder();
    local = await LocalNetwork.start(dir, { period: 500, epochBlocks: EPOCH_BLOCKS });
    const connect = async (library: typeof today) => ({
      library,
      network: await library.connect({ from: local.directory, network: local.id }),
    });
    [earlier, current] = [await connect(release.library), await connect(today)];
  });

  afterAll(async () => {
    await Promise.all([earlier?.network.close(), current?.network.close()]);
    await local?.stop();
    rmSync(dir, { recursive: true });
  });

  test('four relays of the earlier release open a poll', async () => {
    expect(earlier.library.connect).not.toBe(today.connect);
    longPoll = await openPoll(earlier, VOTERS);
    unopened = organiserOf(earlier).plan({ form: YES_NO, voters: 2, closesAt: Date.now() + 86_400_000 });
    await voteWithBoth(longPoll);
    await expectAllWell();
  });

  test.for([0, 1])('relay %i is replaced', upgrade);

  // No block is decided without both releases now.
  test('two relays of each release count another poll', async () => {
    const poll = await openPoll(current, 2);
    await voteWithBoth(poll);
    await closeAndVerify(earlier, poll);
  });

  const raise = (id: number, ...more: string[]) =>
    ostraka('change', '--dir', local.relays[id].folder, '--rules', '2', ...more);

  test('status names both releases, and half a network cannot raise the rules', async () => {
    const { json } = await ostraka('status', '--dir', local.relays[0].folder);
    expect(json).toMatchObject({ rules: 1, relays: [2, 2, 1, 1].map((knownRules) => ({ knownRules })) });
    expect(json.relays[3].release).toBe('0.1.0');
    expect((await raise(0, '--leave-behind', '2', '--leave-behind', '3')).json.error).toMatch(/would stop/);
  });

  test.for([2])('relay %i is replaced', upgrade);

  test('the earlier release logs approvals of new rules like any other', async () => {
    expect((await raise(0)).json.error).toMatch(/runs release 0\.1\.0.*--leave-behind/);
    for (const id of [0, 1]) expect((await raise(id, '--leave-behind', '3')).json.begun).toBe(false);
    await expectAllWell();
  });

  test('the last approval raises the rules, and the relay that was left behind stops', async () => {
    expect((await raise(2, '--leave-behind', '3')).json.begun).toBe(true);
    await until(() => local.relays[3].pid === undefined);
    expect(local.relays[3].lastWords()).toMatch(/format version 2/);
    expect(await current.network.federation.status()).toMatchObject({ rules: 2 });
  });

  test('it catches up once it is replaced', async () => {
    await startToday(3);
    await voteWithBoth(longPoll);
    await expectAllWell();
    expect(await local.relays[3].health()).toMatchObject({ rules: 2 });
  });

  test("today's relays count the first poll, and both releases verify its record", async () => {
    expect(longPoll.receipts).toHaveLength(VOTERS);
    await closeAndVerify(current, longPoll);
    await expectAllWell();
  });

  test('the next poll is of version 2, and its organiser is the one that the earlier release admitted', async () => {
    await expect(organiserOf(current).open(unopened)).rejects.toThrow(/plan.* again/);
    const { id, unused } = await openPoll(current, 2);
    for (const secret of unused) {
      const voter = await current.network.voter({ poll: id, secret });
      await voter.cast(choice(NO));
      await voter.recast(choice(YES)).finally(() => voter.close());
    }
    await organiserOf(current).close(id);
    await current.network.poll(id).result();
    const record = await today.verifyRecord(await current.network.poll(id).record(), { network: local.id });
    expect(record).toMatchObject({
      version: 2,
      result: { tally: { questions: [{ count: { totals: [2, 0, 0] } }] } },
    });
    record.close();
  });
});
