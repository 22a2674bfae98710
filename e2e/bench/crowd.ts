/** What open pages cost the relays, and whether the log keeps time while they vote, and under more than can be served. */
import { randomInt } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import type { NetworkView } from 'ostraka/core';
import { type Directory, sleep, viewOf } from 'ostraka/transport';
import { MixSender } from '../../web/client/src/mix-sender.ts';
import { Poll } from '../../web/client/src/poll.ts';
import type { Relays } from '../../web/client/src/relays.ts';
import { until } from '../support/testnet.ts';
import { linkTo, type Packet, wrapper } from './load/link.ts';
import { atRate } from './load/pour.ts';
import { gapWatch, meter, peakMegabytes, shedPackets } from './load/relays.ts';
import { type SignedBallot, startSignedPoll } from './load/signed-poll.ts';
import { rounded } from './measure.ts';
import { mean, median } from './statistics.ts';
import { VOTERS } from './throughput.ts';

const PAGES = Number(process.env.OSTRAKA_PAGES ?? 1_000);
const OPENING_AT_ONCE = 16;
const REPORT_MILLIS = 10_000;
const SETTLING_SECONDS = 10;
const SECONDS = Number(process.env.OSTRAKA_SECONDS ?? 30);
/** The cover of 6,000 more pages. */
const EXCESS_PER_SECOND = 2_000;
/** A ballot with no receipt by then is lost. */
const PATIENCE_MILLIS = 90_000;

type Followed = Awaited<ReturnType<typeof followRing>>;
type Page = Awaited<ReturnType<typeof openPage>>;

/** Packets and looks, of all pages. */
let posted = 0;
let lastSaid = performance.eventLoopUtilization();

/** If this thread is always busy, its pages send less than real ones would. */
function say(news: string): void {
  const { utilization } = performance.eventLoopUtilization(lastSaid);
  lastSaid = performance.eventLoopUtilization();
  process.stderr.write(`${process.uptime().toFixed(0)} s, ${Math.round(100 * utilization)}% busy: ${news}\n`);
}

/** One follower for all pages of a ring. A thousand would take more than the core that the relays leave. */
async function followRing(relays: Relays, id: string, ring: number) {
  const [list, listeners] = [new Poll(relays, id, ring), new Set<() => unknown>()];
  await until(() => list.status().catch(() => undefined));
  const nextLook = (): Uint8Array => {
    list.follower.lookAgain();
    return list.follower.request();
  };
  const followed = { ring, list, listeners, look: nextLook() };
  let coming = followed.look;
  list.watch(() => {
    [followed.look, coming] = [coming, nextLook()];
    for (const listener of listeners) listener();
  });
  return followed;
}

/** To the relays it is a page: its own identity and connections, the library's packets, and a look each period. */
async function openPage(directory: Directory, view: NetworkView, followed: Followed, secret: string) {
  const relays = await linkTo(directory, view);
  await until(() => relays.live().length === relays.info.relays.length);
  const post = relays.post.bind(relays);
  relays.post = (relay, request) => post(relay, request).then(() => void posted++);
  const { list, listeners, ring } = followed;
  let sender: MixSender | undefined;
  const keepLooking = async (): Promise<void> => {
    const { relays: all, period } = relays.info;
    for (let turn = randomInt(all.length); !relays.signal.aborted; turn++)
      await Promise.all([relays.post(all[turn % all.length].id, followed.look), sleep(period)]);
  };
  return {
    relays,
    list,
    ring,
    /** Until then it costs nothing, so that the others open sooner. */
    wake(): void {
      void keepLooking();
      sender = new MixSender(relays, list.follower, {
        secret,
        isUnlisted: () => list.isCurrent(),
        isLate: () => false,
        onSent: () => undefined,
      });
    },
    /** Gives the seconds until the receipt. */
    async vote({ bytes, tag }: SignedBallot): Promise<number> {
      const [began, listed] = [performance.now(), new AbortController()];
      const onLook = (): unknown => list.follower.standing(tag) && listed.abort();
      listeners.add(onLook);
      sender.carry(bytes);
      await sleep(PATIENCE_MILLIS, listed.signal);
      sender.carry(undefined);
      listeners.delete(onLook);
      return listed.signal.aborted ? (performance.now() - began) / 1_000 : Infinity;
    },
    close(): Promise<void> {
      sender?.stop();
      return relays.close();
    },
  };
}

/** Each page casts one of the ballots of its ring, and all do so within `SECONDS`. */
async function voteAll(pages: Page[], unused: Map<number, SignedBallot[]>): Promise<number[]> {
  const votes: Promise<number>[] = [];
  let done = 0;
  using _ = setInterval(() => say(`${done} of ${votes.length} have a receipt`), REPORT_MILLIS);
  await atRate(pages, pages.length / SECONDS, (page) =>
    votes.push(page.vote(unused.get(page.ring).pop()).finally(() => done++)),
  );
  return Promise.all(votes);
}

/** One thread could not wrap them as fast as they are sent. */
async function wrapExcess({ relays, list }: Page, secret: string): Promise<Packet[]> {
  const [wrap, packets] = [wrapper(relays, list.follower, secret), [] as Packet[]];
  for (let second = 0; second < SECONDS; second++, await sleep(0))
    for (let count = 0; count < EXCESS_PER_SECOND; count++) packets.push(...wrap());
  return packets;
}

export async function crowd(): Promise<Record<string, number>> {
  setMaxListeners(0);
  await using stack = new AsyncDisposableStack();
  const { net, poll } = await startSignedPoll(VOTERS);
  stack.defer(() => net.stop());
  const { directory } = net.local;
  const [view, pages, followed] = [viewOf(directory), [] as Page[], new Map<number, Followed>()];
  const unused = Map.groupBy(poll.ballots, ({ ring }) => ring);
  const observer = stack.use(await linkTo(directory, view));
  for (const ring of unused.keys()) followed.set(ring, await followRing(observer, poll.id, ring));
  stack.defer(() => Promise.all(pages.map((page) => page.close())).then());
  const voters = poll.ballots.slice(0, PAGES).values();
  const openInTurn = async (): Promise<void> => {
    for (const { ring } of voters)
      pages.push(await openPage(directory, view, followed.get(ring), poll.secret));
  };
  say(`Opening ${PAGES} pages`);
  await Promise.all(Array.from({ length: OPENING_AT_ONCE }, openInTurn));
  say('Wrapping packets for later');
  const excess = await wrapExcess(pages[0], poll.secret);
  await atRate(pages, PAGES / (net.client.period / 1_000), (page) => page.wake());
  await sleep(SETTLING_SECONDS * 1_000);

  say('Idle');
  const [longestGap, shedAtFirst] = [await gapWatch(net), await shedPackets(net)];
  const [spent, began, postedBefore] = [meter(net), performance.now(), posted];
  await sleep(SECONDS * 1_000);
  const pageSeconds = (PAGES * (performance.now() - began)) / 1_000;
  const [idle, idleRequests] = [mean(spent()) / pageSeconds, (posted - postedBefore) / pageSeconds];

  say(
    `Voting, after ${idle.toFixed(2)} ms and ${idleRequests.toFixed(2)} requests a second for each idle page`,
  );
  const receipts = await voteAll(pages, unused);
  const [gap, shed] = [await longestGap(), await shedPackets(net)];

  say(
    `Overloading, after receipts in ${median(receipts).toFixed(1)} s, ${shed} packets shed and a longest gap of ${gap.toFixed(2)} periods`,
  );
  const [longestOverloadGap, overloadBegan] = [await gapWatch(net), performance.now()];
  const overloaded = voteAll(pages, unused);
  await atRate([...excess.entries()], EXCESS_PER_SECOND, ([at, { to, request }]) =>
    pages[at % PAGES].relays.post(to, request),
  );
  const excessPerSecond = excess.length / ((performance.now() - overloadBegan) / 1_000);
  const overloadReceipts = await overloaded;
  const overloadGap = await longestOverloadGap();
  return rounded({
    pages: PAGES,
    idleVoterMillisPerSecond: idle,
    idleVoterRequestsPerSecond: idleRequests,
    longestGapPeriods: Math.max(gap, overloadGap),
    crowdGapPeriods: gap,
    crowdReceiptSeconds: median(receipts),
    crowdLostBallots: receipts.filter((seconds) => seconds === Infinity).length,
    crowdShedPackets: shed - shedAtFirst,
    overloadGapPeriods: overloadGap,
    overloadReceiptSeconds: median(overloadReceipts),
    overloadLostBallots: overloadReceipts.filter((seconds) => seconds === Infinity).length,
    overloadShedPackets: (await shedPackets(net)) - shed,
    excessPerSecond,
    crowdRelayMegabytes: peakMegabytes(net),
  });
}
