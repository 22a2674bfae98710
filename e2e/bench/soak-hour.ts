/** Four real relays at default settings, for an hour of light and steady use. A failure is counted, and the run goes on. */
import { loadavg } from 'node:os';
import { verifyRecord } from 'ostraka';
import { messageOf, sleep } from 'ostraka/transport';
import { flood } from '../support/flood.ts';
import { startTestnet, type Testnet, YES_NO } from '../support/testnet.ts';
import { beaconGaps } from './beacon-gaps.ts';
import { rounded } from './measure.ts';
import { PROBE_OPTIONS, watchMemory } from './memory-watch.ts';
import { patiently } from './patience.ts';
import { cpuMillisOf } from './processes.ts';
import { sum } from './statistics.ts';
import { visit } from './visit.ts';

const MILLIS = 1_000 * Number(process.env.OSTRAKA_SECONDS ?? 3_600);
const POLLS = Math.ceil(MILLIS / 120_000);
const POLL_MILLIS = MILLIS / POLLS;
const VOTER_MILLIS = 4_000;
const VOTERS = Math.ceil(POLL_MILLIS / VOTER_MILLIS);
/** In each poll. */
const GARBAGE_MILLIS = 2_000;
const FORGERIES_PER_SECOND = 20;

const counts = {
  verifiedPolls: 0,
  failedPolls: 0,
  receipts: 0,
  votersWithoutReceipt: 0,
  countedBallots: 0,
  lostBallots: 0,
  forgedBallots: 0,
  deadPackets: 0,
  malformedRequests: 0,
  relayDeaths: 0,
  otherErrors: 0,
};

function say(text: string): void {
  process.stderr.write(`${(performance.now() / 60_000).toFixed(1)} min: ${text}\n`);
}

function counting(figure: keyof typeof counts): (error: unknown) => undefined {
  return (error) => void say(`${figure} ${++counts[figure]}: ${messageOf(error)}`);
}

async function litter({ local }: Testnet, poll: string, secret: string): Promise<void> {
  await sleep(POLL_MILLIS / 2);
  const garbage = await patiently(() => flood(local.directory, poll, secret, FORGERIES_PER_SECOND));
  await sleep(GARBAGE_MILLIS);
  await garbage.stop();
  counts.forgedBallots += garbage.sent.forged;
  counts.deadPackets += garbage.sent.dead;
  counts.malformedRequests += garbage.sent.malformed;
}

async function holdPoll(net: Testnet): Promise<void> {
  const { organiser, client, local } = net;
  const plan = organiser.plan({ form: YES_NO, voters: VOTERS + 1, closesAt: Date.now() + 3_600_000 });
  await patiently(() => organiser.open(plan));
  const [forger = '', ...secrets] = plan.secrets;
  const littering = litter(net, plan.id, forger).catch(counting('otherErrors'));
  const visits = secrets.map(async (secret, index) => {
    await sleep(index * VOTER_MILLIS);
    const options = { from: local.directory, network: local.id };
    return visit(options, { poll: plan.id, secret }, index % 3).catch(counting('votersWithoutReceipt'));
  });
  const receipts = (await Promise.all(visits)).flatMap((it) => it?.receipt ?? []);
  counts.receipts += receipts.length;
  await littering;

  await patiently(() => organiser.close(plan.id));
  const { tally } = await patiently(() => client.poll(plan.id).result());
  const file = await patiently(() => client.poll(plan.id).record());
  const record = await verifyRecord(file, { network: local.id });
  counts.lostBallots += receipts.filter((receipt) => !record.find(receipt)?.counted).length;
  counts.countedBallots += tally.ballots;
  record.close();
  say(`${++counts.verifiedPolls} of ${POLLS} polls verified, ${counts.lostBallots} ballots lost`);
}

export async function soakHour(): Promise<Record<string, number>> {
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} ${PROBE_OPTIONS}`;
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet({ local: false }), (started) => started.stop());
  const onUncaught = counting('otherErrors');
  process.on('uncaughtException', onUncaught);
  stack.defer(() => void process.off('uncaughtException', onUncaught));
  const { relays } = net.local;
  for (const relay of relays) {
    relay.onDeath = () => {
      counting('relayDeaths')(relay.lastWords());
      relay.start();
    };
  }
  const cpuMillis = (): number =>
    sum([process.pid, ...relays.flatMap(({ pid }) => pid ?? [])].map(cpuMillisOf));

  say(`${POLLS} polls of ${VOTERS} voters`);
  const [began, cpuBefore] = [performance.now(), cpuMillis()];
  // By the clock, so that one poll is counted while the next is open, and the load is even.
  const polls = Array.from({ length: POLLS }, (_, index) =>
    sleep(index * POLL_MILLIS)
      .then(() => holdPoll(net))
      .catch(counting('failedPolls')),
  );
  const figures = {
    ...(await watchMemory(relays, MILLIS)),
    seconds: (performance.now() - began) / 1_000,
    percentOfCore: (100 * (cpuMillis() - cpuBefore)) / (performance.now() - began),
    loadAverage: loadavg()[2] ?? Number.NaN,
  };
  say(`waiting for the last polls, with ${JSON.stringify(rounded(figures))}`);
  await Promise.all(polls);
  const gaps = await beaconGaps(net).catch(counting('otherErrors'));
  return rounded({ ...figures, ...gaps, ...counts });
}
