/**
 * Members vote in a poll with one full ring of the default size, on four real relays: in peace, under outsiders'
 * forgeries, and under a member's. Voters and forger share one address, as they do behind a proxy.
 */
import { once, setMaxListeners } from 'node:events';
import { loadavg } from 'node:os';
import { Worker } from 'node:worker_threads';
import { isTransient, type Voter, verifyRecord } from 'ostraka';
import { sleep } from 'ostraka/transport';
import { choice, startTestnet, type Testnet } from '../support/testnet.ts';
import type { FloodOrder } from './flood-thread.ts';
import { shedPackets } from './load/relays.ts';
import { rounded } from './measure.ts';
import { median } from './statistics.ts';

const SIZES = { roll: 1_024, voters: 200, perSecond: 500, tags: 32 };
/** So many open their pages, and then all cast at once. One thread plays them, so none opens while others wait. */
const AT_ONCE = 25;
/** A ballot with no receipt by then is lost. */
const PATIENCE_MILLIS = 180_000;
/** For the relays' queues to fill, and afterwards to drain. */
const SETTLE_MILLIS = 10_000;

interface Vote {
  receipt: string | undefined;
  seconds: number;
}

async function openPage(net: Testnet, poll: string, secret: string): Promise<Voter> {
  for (const deadline = Date.now() + PATIENCE_MILLIS; ; await sleep(500)) {
    try {
      return await net.client.voter({ poll, secret });
    } catch (error) {
      if (!isTransient(error) || Date.now() > deadline) throw error;
    }
  }
}

async function cast(voter: Voter): Promise<Vote> {
  const began = performance.now();
  const timer = setTimeout(() => voter.close(), PATIENCE_MILLIS);
  let receipt: string | undefined;
  while (!receipt && performance.now() - began < PATIENCE_MILLIS) {
    receipt = await voter.cast(choice(1)).then(
      ({ ballot }) => ballot,
      () => sleep(500).then(() => undefined),
    );
  }
  clearTimeout(timer);
  return { receipt, seconds: (performance.now() - began) / 1_000 };
}

async function voteAll(net: Testnet, poll: string, secrets: string[], label: string): Promise<Vote[]> {
  const votes: Vote[] = [];
  while (votes.length < secrets.length) {
    const voters: Voter[] = [];
    for (const secret of secrets.slice(votes.length, votes.length + AT_ONCE))
      voters.push(await openPage(net, poll, secret));
    votes.push(...(await Promise.all(voters.map(cast))));
    for (const voter of voters) voter.close();
    process.stderr.write(
      `${label}: ${votes.length} of ${secrets.length} voters, median ${medianWait(votes).toFixed(1)} s\n`,
    );
  }
  return votes;
}

function medianWait(votes: Vote[]): number {
  return median(votes.map(({ seconds }) => seconds));
}

/** `perSecond` counts the forgeries that a relay took in. */
async function underFlood(net: Testnet, order: FloodOrder, secrets: string[]) {
  const shedBefore = await shedPackets(net);
  const thread = new Worker(new URL('flood-thread.ts', import.meta.url), { workerData: order });
  try {
    await once(thread, 'message');
    await sleep(SETTLE_MILLIS);
    const votes = await voteAll(net, order.poll, secrets, `Under the ${order.forger}'s flood`);
    const loadAverage = loadavg()[0] ?? Number.NaN;
    thread.postMessage('stop');
    const [perSecond]: number[] = await once(thread, 'message');
    return { votes, perSecond, loadAverage, shed: (await shedPackets(net)) - shedBefore };
  } finally {
    await thread.terminate();
    await sleep(SETTLE_MILLIS);
  }
}

export async function flood({ roll, voters, perSecond, tags } = SIZES): Promise<Record<string, number>> {
  setMaxListeners(4 * AT_ONCE);
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet(), (started) => started.stop());
  const { id: poll, secrets } = await net.openPoll(roll, undefined, { closesAt: Date.now() + 86_400_000 });
  const unused = [...secrets];
  const order = { directory: net.local.directory, poll, secrets: unused.splice(0, tags), perSecond };

  const quiet = await voteAll(net, poll, unused.splice(0, voters), 'With no flood');
  const outsider = await underFlood(net, { ...order, forger: 'outsider' }, unused.splice(0, voters));
  const member = await underFlood(net, { ...order, forger: 'member' }, unused.splice(0, voters));

  await net.organiser.close(poll);
  await net.client.poll(poll).result();
  const record = await verifyRecord(await net.client.poll(poll).record(), { network: net.local.id });
  stack.defer(() => record.close());
  const lost = (votes: Vote[]): number =>
    votes.filter(({ receipt }) => !receipt || !record.find(receipt)?.counted).length;
  const [question] = record.result.tally.questions;
  // Forgeries say yes, and members no.
  if (question?.type !== 'count' || !('totals' in question.count) || question.count.totals[0] !== 0)
    throw new Error('a forged ballot was counted');
  if (lost(quiet) > 0) throw new Error(`${lost(quiet)} ballots were lost with no flood`);
  return rounded({
    voters,
    ringSize: roll,
    quietReceiptSeconds: medianWait(quiet),
    lostBallots: lost(outsider.votes),
    slowdown: medianWait(outsider.votes) / medianWait(quiet),
    forgedPerSecond: outsider.perSecond,
    shedPackets: outsider.shed,
    loadAverage: outsider.loadAverage,
    memberLostBallots: lost(member.votes),
    memberSlowdown: medianWait(member.votes) / medianWait(quiet),
    memberForgedPerSecond: member.perSecond,
    memberShedPackets: member.shed,
    memberLoadAverage: member.loadAverage,
  });
}
