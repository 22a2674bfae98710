import { setMaxListeners } from 'node:events';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  type Answer,
  connect,
  isTransient,
  type Network,
  type Poll,
  type PollPlan,
  type PollResult,
  type Rehearsal,
} from 'ostraka';
import { sleep } from 'ostraka/transport';
import { LocalNetwork } from '../local/network.ts';
import { type Arguments, badInput, type Command, integer, note, relayCount, text } from './command.ts';
import { ELECTION_OPTIONS, ELECTION_USAGE, withElection } from './election.ts';
import { reserveOutput } from './output.ts';
import { type Show, withProgress } from './progress.ts';
import { download } from './record.ts';
import { asText, lotsReport, report } from './report.ts';

/** Each open voter sends cover packets, so more at once would mostly add load. */
const VOTERS_AT_ONCE = 48;
const WEEK = 7 * 86_400_000;
/** A rehearsal that records no ballot for this long has failed. */
const STALL_MILLIS = 180_000;

export const command: Command = {
  usage: `${ELECTION_USAGE} [--relays N] [--ring N] [--record OUT]`,
  summary: "Cast a file's ballots in a real poll on a throwaway local network, and count them.",
  options: {
    ...ELECTION_OPTIONS,
    relays: { type: 'string' },
    ring: { type: 'string' },
    record: { type: 'string' },
  },
  positionals: 1,
  async run(args) {
    const [relays, ringSize] = [relayCount(args) ?? 4, integer(args, 'ring', 4, 4_096) ?? 4_096];
    const rehearsal = await withElection(args, (file, method, seats) => file.asPoll(method, seats));
    const writeRecord = recordWriter(args);
    const started = performance.now();
    const dir = mkdtempSync(join(tmpdir(), 'ostraka-rehearsal-'));
    let local: LocalNetwork | undefined;
    let network: Network | undefined;
    try {
      note(`Starting ${relays} relays`);
      local = await LocalNetwork.start(dir, { relays }, args.signal);
      network = await connect({ from: local.directory, network: local.id });
      args.signal.addEventListener('abort', () => void network?.close());
      const { poll, result } = await hold(network, local.organiser, rehearsal, ringSize);
      if (writeRecord) await writeRecord(await download(network.poll(poll), args.signal));

      const [question] = result.tally.questions;
      if (question?.type !== 'count' || question.count.ballots !== rehearsal.ballots.length) {
        throw new Error(
          `${rehearsal.ballots.length} ballots were cast, and the log holds ${result.tally.ballots}`,
        );
      }
      const counted = report(question.count);
      const seconds = Math.round(performance.now() - started) / 1_000;
      args.print(
        {
          ...counted,
          network: local.id,
          poll,
          relays,
          traced: result.traced.length,
          lots: lotsReport(result.lots),
          seconds,
        },
        `${asText(counted, result.lots)}\nVoted through ${relays} relays in ${seconds.toFixed(1)} s on the network ${local.id}`,
      );
    } finally {
      await network?.close();
      await local?.stop();
      rmSync(dir, { recursive: true, force: true });
    }
  },
};

/** Checks `--record` before any voting. */
function recordWriter(args: Arguments): ReturnType<typeof reserveOutput> | undefined {
  const path = text(args, 'record');
  if (path === undefined) return undefined;
  if (existsSync(path) && realpathSync(path) === realpathSync(args.positionals[0] ?? '')) {
    throw badInput('--record must not name the ballot file');
  }
  return reserveOutput(path);
}

async function hold(
  network: Network,
  secret: string,
  { form, ballots }: Rehearsal,
  ringSize: number,
): Promise<{ poll: string; result: PollResult }> {
  note(`Opening a poll for ${ballots.length} voters`);
  const organiser = network.organiser(secret);
  const plan = organiser.plan({
    form,
    voters: Math.max(2, ballots.length),
    closesAt: Date.now() + WEEK,
    ringSize,
  });
  await organiser.open(plan);
  await withProgress((show) => voteAll(network, plan, ballots, show));

  note('Closing the poll');
  await organiser.close(plan.id);
  return { poll: plan.id, result: await withProgress((show) => awaitCount(network.poll(plan.id), show)) };
}

async function voteAll(network: Network, plan: PollPlan, ballots: Answer[][], show: Show): Promise<void> {
  setMaxListeners(4 * VOTERS_AT_ONCE);
  const queue = ballots.entries();
  const stalled = Promise.withResolvers<never>();
  const watchdog = setTimeout(
    () => stalled.reject(new Error('the relays have stopped recording ballots')),
    STALL_MILLIS,
  );
  let recorded = 0;
  const tell = (): void => show('Recorded', recorded, ballots.length, `${recorded}/${ballots.length}`);
  tell();
  const booth = async (): Promise<void> => {
    for (const [index, answers] of queue) {
      await vote(network, plan.id, plan.secrets[index] ?? '', answers);
      watchdog.refresh();
      recorded++;
      tell();
    }
  };
  await Promise.race([Promise.all(Array.from({ length: VOTERS_AT_ONCE }, booth)), stalled.promise]).finally(
    () => clearTimeout(watchdog),
  );
}

async function awaitCount(poll: Poll, show: Show): Promise<PollResult> {
  const unwatch = poll.watch((status) => {
    if (!status?.tally) return;
    const { needed, shuffles, openings } = status.tally;
    const [label, done] = shuffles < needed ? ['Shuffling', shuffles] : ['Decrypting', openings];
    show(label, shuffles + openings, 2 * needed + 1, `${done}/${needed} relays`);
  });
  const result = await poll.result().finally(unwatch);
  show('Counted', 1, 1);
  return result;
}

/** As on a page: its own key, signature, routes and receipt. The voters share their connections. */
async function vote(network: Network, poll: string, secret: string, answers: Answer[]): Promise<void> {
  for (;;) {
    try {
      const voter = await network.voter({ poll, secret });
      await voter.cast(answers).finally(() => voter.close());
      return;
    } catch (error) {
      if (!isTransient(error)) throw error;
      await sleep(1_000);
    }
  }
}
