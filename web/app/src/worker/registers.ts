import { type Network, type PollResult, type PollStatus, type RegisterStatus, verifyRecord } from 'ostraka';
import { type Failure, failureOf } from '../failure.ts';

/** Earlier ones are in the minutes. */
const LISTED = 50;
/** How often a listed poll that is still under way is read again. */
const STALE_MILLIS = 8_000;

export type PollSummary = Pick<PollStatus, 'id' | 'stage' | 'closesAt' | 'isBrief'> & { title: string };

export interface RegisterSight {
  status?: RegisterStatus | undefined;
  /** The latest, oldest first. */
  polls: PollSummary[];
  trouble?: Failure | undefined;
  /** How far the relays' clocks are ahead of this device's, in milliseconds. */
  skew: number;
}

/** Tells of each look until the returned function is called. */
export function watchRegister(network: Network, id: string, see: (sight: RegisterSight) => void): () => void {
  const known = new Map<string, { summary: PollSummary; readAt: number }>();
  const summarise = async (poll: string): Promise<void> => {
    const { summary, readAt = 0 } = known.get(poll) ?? {};
    if (summary?.stage === 'closed' || summary?.stage === 'cancelled' || Date.now() < readAt + STALE_MILLIS)
      return;
    const { form, stage, closesAt, isBrief } = await network.poll(poll).status();
    known.set(poll, {
      summary: { id: poll, title: form.title, stage, closesAt, isBrief },
      readAt: Date.now(),
    });
  };
  let isReading = false;
  return network.register(id).watch(async (status, error) => {
    if (isReading) return;
    isReading = true;
    const ids = status?.polls.slice(-LISTED) ?? [];
    const tell = (): void =>
      see({
        status,
        polls: ids.flatMap((poll) => known.get(poll)?.summary ?? []),
        trouble: error && failureOf(error),
        skew: network.now() - Date.now(),
      });
    // One at a time and the newest first, so that a long past does not hold up a motion.
    for (const poll of error ? [] : ids.toReversed()) {
      const isNew = !known.has(poll);
      await summarise(poll).catch(() => undefined);
      if (isNew && known.has(poll)) tell();
    }
    tell();
    isReading = false;
  });
}

export interface Minuted {
  status: PollStatus;
  /** If it has been counted: its record, which has passed, and what that proves. */
  record?: Uint8Array<ArrayBuffer>;
  result?: PollResult;
}

export async function minutesOf(
  network: Network,
  id: string,
  onProgress: (done: number, of: number) => void,
): Promise<Minuted[]> {
  const [{ polls }, items]: [RegisterStatus, Minuted[]] = [await network.register(id).status(), []];
  for (const poll of polls.map((each) => network.poll(each))) {
    onProgress(items.length, polls.length);
    const status = await poll.status();
    if (status.stage !== 'closed') {
      items.push({ status });
      continue;
    }
    const record = new Uint8Array(await (await poll.record()).arrayBuffer());
    const { result, close } = await verifyRecord(record, { network: network.id });
    close();
    items.push({ status, record, result });
  }
  return items;
}
