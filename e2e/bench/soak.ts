/** Voters against four real relays that are killed at random, under a stream of garbage. */
import { randomInt } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { isTransient, verifyRecord } from 'ostraka';
import { sleep } from 'ostraka/transport';
import type { LocalRelay } from '../../relay/src/local/network.ts';
import { flood } from '../support/flood.ts';
import { choice, startTestnet, type Testnet, until } from '../support/testnet.ts';
import { beaconGaps } from './beacon-gaps.ts';
import { rounded } from './measure.ts';
import { peakBytesOf } from './processes.ts';

const VOTERS = 2_000;
const KILLS = 30;
const VOTERS_AT_ONCE = 64;
const FORGERIES_PER_SECOND = 20;

const peakBytes = ({ pid }: LocalRelay): number => peakBytesOf(pid as number);

async function vote(net: Testnet, poll: string, secret: string, option: number): Promise<string> {
  for (;;) {
    try {
      const voter = await net.client.voter({ poll, secret });
      return (await voter.cast(choice(option)).finally(() => voter.close())).ballot;
    } catch (error) {
      if (!isTransient(error)) throw error;
      await sleep(500);
    }
  }
}

export async function soak(): Promise<Record<string, number>> {
  setMaxListeners(4 * VOTERS_AT_ONCE);
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet(), (started) => started.stop());
  const { relays } = net.local;
  let [kills, deaths, peak] = [0, 0, 0];
  for (const relay of relays) {
    relay.onDeath = () => {
      deaths++;
      relay.start();
    };
  }
  const { id, secrets } = await net.openPoll(VOTERS + 1);
  const garbage = await flood(net.local.directory, id, secrets[VOTERS] ?? '', FORGERIES_PER_SECOND);
  const [began, receipts, queue] = [performance.now(), [] as string[], secrets.slice(0, VOTERS).entries()];

  const voteInTurn = async (): Promise<void> => {
    for (const [index, secret] of queue) {
      // So that all the kills fall among votes.
      await until(() => index < ((kills + 1) * VOTERS) / (KILLS + 1));
      receipts.push(await vote(net, id, secret, index % 3));
    }
  };
  const kill = async (): Promise<void> => {
    const relay = relays[randomInt(relays.length)] as LocalRelay;
    await sleep(randomInt(5_000));
    peak = Math.max(peak, peakBytes(relay));
    await relay.stop('SIGKILL');
    process.stderr.write(`${++kills} kills, ${receipts.length} receipts\n`);
    await sleep(randomInt(2_000));
    relay.start();
    await relay.ready();
  };
  const voting = Promise.all(Array.from({ length: VOTERS_AT_ONCE }, voteInTurn));
  const failing = voting.then(() => new Promise<never>(() => undefined));
  while (receipts.length < VOTERS) await Promise.race([kill(), failing]);
  await net.organiser.close(id);
  // One more in the count.
  const [{ tally }] = await Promise.all([net.client.poll(id).result(), sleep(8_000).then(kill)]);
  const seconds = (performance.now() - began) / 1_000;
  await garbage.stop();

  const record = await verifyRecord(await net.client.poll(id).record(), { network: net.local.id });
  return rounded({
    voters: VOTERS,
    countedBallots: tally.ballots,
    lostBallots: receipts.filter((receipt) => !record.find(receipt)?.counted).length,
    ...(await beaconGaps(net)),
    relayMegabytes: Math.max(peak, ...relays.map(peakBytes)) / 1e6,
    kills,
    otherDeaths: deaths,
    forgedBallots: garbage.sent.forged,
    deadPackets: garbage.sent.dead,
    malformedRequests: garbage.sent.malformed,
    seconds,
  });
}
