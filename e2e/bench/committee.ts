/** A larger committee of real relays with the simulator's delays: the beacon unpaced, and one poll. Linux only. */
import { on, once } from 'node:events';
import { get, type IncomingMessage } from 'node:http';
import { availableParallelism, loadavg } from 'node:os';
import { createInterface } from 'node:readline';
import { connect, verifyRecord } from 'ostraka';
import type { ServedRound } from 'ostraka/core';
import { type Directory, sleep } from 'ostraka/transport';
import { YES_NO } from '../support/testnet.ts';
import type { Carried } from './delay-proxy.ts';
import { rounded } from './measure.ts';
import { patiently } from './patience.ts';
import { cpuMillisOf } from './processes.ts';
import { median } from './statistics.ts';
import { visit } from './visit.ts';
import { startWideNetwork, type WideNetwork } from './wide-network.ts';

export const RELAYS = Number(process.env.OSTRAKA_RELAYS ?? 16);
export const EPOCH_ROUNDS = Number(process.env.OSTRAKA_ROUNDS ?? 200);
/** Those under way when the delays change. */
const SKIPPED_ROUNDS = 2;
const SHORT_ROUNDS = 15;
/** By then the second epoch's sharing is over. */
const WARM_UP_ROUNDS = 50;
const VOTERS = 2 * RELAYS;
const VOTER_MILLIS = 750;

/** The running totals at one moment. */
interface Reading extends Carried {
  at: number;
  relayCpuMillis: number;
  ownCpuMillis: number;
}

/** `time` is the block's own, so that a busy observer adds nothing. */
type Sighting = Reading & Pick<ServedRound, 'round' | 'time'>;

function read(net: WideNetwork): Reading {
  const [relayCpuMillis, ownCpuMillis] = [net.cpuMillis(), cpuMillisOf(process.pid)];
  return { ...net.carried, at: performance.now(), relayCpuMillis, ownCpuMillis };
}

/** How far the machine was from giving each relay a core, and the proxies from their delays. */
function strain(prefix: string, from: Reading, to: Reading): Record<string, number> {
  const cpuMillis = RELAYS * (to.relayCpuMillis - from.relayCpuMillis) + to.ownCpuMillis - from.ownCpuMillis;
  return {
    [`${prefix}PercentOfMachine`]: (100 * cpuMillis) / (to.at - from.at) / availableParallelism(),
    [`${prefix}ProxyLateMillis`]: (to.lateMillis - from.lateMillis) / (to.chunks - from.chunks),
    [`${prefix}LoadAverage`]: loadavg()[0] ?? Number.NaN,
  };
}

/** The start and the end of each of so many rounds, as the last relay publishes them. */
async function watchRounds(net: WideNetwork, factor: number, rounds: number): Promise<Sighting[]> {
  process.stderr.write(`${rounds} rounds with ${factor} times the delays\n`);
  await net.setDelays(factor);
  const request = get(`${net.relays.at(-1)?.url}/beacon/stream`);
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  const signal = AbortSignal.timeout(60_000 + 5_000 * rounds);
  const [lines, sightings] = [createInterface(response), [] as Sighting[]];
  for await (const [line] of on(lines, 'line', { signal })) {
    if (!line.startsWith('data: ')) continue;
    const { round, time }: ServedRound = JSON.parse(line.slice('data: '.length));
    if (sightings.push({ ...read(net), round, time }) > SKIPPED_ROUNDS + rounds) break;
  }
  lines.close();
  response.destroy();
  return sightings.slice(SKIPPED_ROUNDS);
}

/** The median, which leaves out the rounds that a sharing slows. */
function ordinary(sightings: Sighting[], total: keyof Sighting): number {
  return median(sightings.slice(1).map((next, at) => next[total] - (sightings[at] ?? next)[total]));
}

/** Every relay must serve the same value for this round, and a client must accept its proof. */
async function checkRound(net: WideNetwork, round: number): Promise<void> {
  const client = await connect({ from: net.directories[0] as Directory, network: net.id });
  const { randomness } = await patiently(() => client.round(round)).finally(() => client.close());
  for (const { url } of net.relays) {
    const served: ServedRound = await (await fetch(`${url}/beacon/${round}`)).json();
    if (served.randomness !== randomness) throw new Error(`the relays differ on round ${round}`);
  }
}

/** Names such as `real16RoundsPerMinute`, which end as the simulator's do. */
export async function committeeBeacon(): Promise<Record<string, number>> {
  process.stderr.write(`Founding ${RELAYS} relays for the beacon\n`);
  await using stack = new AsyncDisposableStack();
  const options = { relays: RELAYS, local: false, period: 10, epochBlocks: EPOCH_ROUNDS };
  const net = await startWideNetwork(stack, options);
  await watchRounds(net, 0, WARM_UP_ROUNDS);
  const view = await net.view();
  // As many rounds as an epoch has, and so one sharing.
  const epoch = await watchRounds(net, 1, EPOCH_ROUNDS);
  const [from, to, name] = [epoch[0] as Sighting, epoch.at(-1) as Sighting, `real${RELAYS}`];
  const [rounds, strained] = [to.round - from.round, strain(name, from, to)];
  const doubled = await watchRounds(net, 2, SHORT_ROUNDS);
  const undelayed = await watchRounds(net, 0, 2 * SHORT_ROUNDS);
  const viewChanges = (await net.view()) - view;
  await checkRound(net, to.round);
  return rounded({
    [`${name}RoundsPerMinute`]: (60_000 * rounds) / (to.time - from.time),
    [`${name}KilobytesPerRound`]: (to.bytes - from.bytes) / 1e3 / RELAYS / rounds,
    [`${name}OrdinaryMillis`]: ordinary(epoch, 'time'),
    [`${name}OrdinaryKilobytes`]: ordinary(epoch, 'bytes') / 1e3 / RELAYS,
    [`${name}OrdinaryChunks`]: ordinary(epoch, 'chunks') / RELAYS,
    [`${name}UndelayedMillis`]: ordinary(undelayed, 'time'),
    [`${name}DoubledDelaysMillis`]: ordinary(doubled, 'time'),
    [`${name}CpuMillisPerRound`]: (to.relayCpuMillis - from.relayCpuMillis) / rounds,
    [`${name}ViewChanges`]: viewChanges,
    ...strained,
  });
}

/** At the default period, with a local network's short drain. The voters take the relays' regions in turn. */
export async function committeePoll(): Promise<Record<string, number>> {
  process.stderr.write(`Founding ${RELAYS} relays for the poll\n`);
  await using stack = new AsyncDisposableStack();
  const net = await startWideNetwork(stack, { relays: RELAYS, period: 3_000 });
  await net.setDelays(1);
  const near = (index: number) => ({ from: net.directories[index % RELAYS] as Directory, network: net.id });
  const client = stack.adopt(await connect(near(0)), (connected) => connected.close());
  const organiser = client.organiser(net.organiser);
  const plan = organiser.plan({ form: YES_NO, voters: VOTERS, closesAt: Date.now() + 3_600_000 });
  await patiently(() => organiser.open(plan));

  process.stderr.write(`${VOTERS} voters\n`);
  const [view, opened] = [await net.view(), read(net)];
  const visits = await Promise.all(
    plan.secrets.map(async (secret, index) => {
      await sleep(index * VOTER_MILLIS);
      return visit(near(index), { poll: plan.id, secret }, index % 3);
    }),
  );
  const [poll, voted] = [client.poll(plan.id), read(net)];
  const voting = strain('voting', opened, voted);

  process.stderr.write('Closing and counting\n');
  await patiently(() => organiser.close(plan.id));
  await patiently(async () => {
    while (!['counting', 'closed'].includes((await poll.status()).stage)) await sleep(500);
  });
  const drained = read(net);
  const { tally } = await patiently(() => poll.result());
  const counted = read(net);

  const record = await verifyRecord(await patiently(() => poll.record()), { network: net.id });
  const seconds = visits.map((it) => it.seconds);
  return rounded({
    voters: VOTERS,
    countedBallots: tally.ballots,
    lostBallots: visits.filter(({ receipt }) => !record.find(receipt)?.counted).length,
    receiptSeconds: median(seconds),
    slowestReceiptSeconds: Math.max(...seconds),
    resultSeconds: (counted.at - voted.at) / 1_000,
    countSeconds: (counted.at - drained.at) / 1_000,
    countCpuSecondsPerRelay: (counted.relayCpuMillis - drained.relayCpuMillis) / 1_000,
    pollViewChanges: (await net.view()) - view,
    ...voting,
    ...strain('count', drained, counted),
  });
}
