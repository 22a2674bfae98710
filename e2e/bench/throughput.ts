/** What a ballot costs a relay, from its packet to its receipt, beside one verification of Semaphore v4. */
import type { Testnet } from '../support/testnet.ts';
import { pour } from './load/pour.ts';
import { gapWatch, meter, shedPackets } from './load/relays.ts';
import { type SignedPoll, startSignedPoll } from './load/signed-poll.ts';
import { rounded } from './measure.ts';
import { mean, median } from './statistics.ts';

export const VOTERS = 10_000;
/** About what two cores bear, when they run the four relays and the sender. */
const PER_SECOND = Number(process.env.OSTRAKA_RATE ?? 90);

export async function voteAll(net: Testnet, poll: SignedPoll): Promise<Record<string, number>> {
  const longestGap = await gapWatch(net);
  let spent = meter(net);
  const { seconds, receiptSeconds, lost } = await pour(net.local.directory, poll, PER_SECOND, () => {
    spent = meter(net);
  });
  const perBallot = spent().map((millis) => millis / poll.ballots.length);
  return {
    ballots: poll.ballots.length,
    relayMillisPerBallot: mean(perBallot),
    busiestRelayMillisPerBallot: Math.max(...perBallot),
    offeredPerSecond: PER_SECOND,
    ballotsPerSecond: poll.ballots.length / seconds,
    lostBallots: lost,
    shedPackets: await shedPackets(net),
    receiptSeconds: median(receiptSeconds),
    slowestReceiptSeconds: receiptSeconds.reduce((a, b) => Math.max(a, b)),
    ballotsGapPeriods: await longestGap(),
  };
}

export async function throughput(): Promise<Record<string, number>> {
  const { net, poll } = await startSignedPoll(VOTERS);
  const figures = await voteAll(net, poll).finally(() => net.stop());
  const { verify } = await (await import('./peers/semaphore.ts')).semaphoreMillis(VOTERS, 1);
  return rounded({
    ...figures,
    semaphoreVerifyMillis: verify,
    speedup: verify / figures.relayMillisPerBallot,
  });
}
