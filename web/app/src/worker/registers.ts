import { proxy } from 'comlink';
import { connect, type Invitation, type Network, type PollStatus, type RegisterStatus } from 'ostraka';
import { type Failure, failureOf } from '../failure.ts';
import { host, network } from './connection.ts';
import { persevere } from './persevere.ts';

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
function watchRegister(network: Network, id: string, see: (sight: RegisterSight) => void): () => void {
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

export const registerApi = {
  /** Gives the function that stops watching. */
  async watchRegister(register: string, see: (sight: RegisterSight) => void) {
    return proxy(watchRegister(await network.promise, register, see));
  },

  async keyFor(register: string, invitation: Invitation): Promise<string | undefined> {
    return (await network.promise).register(register).keyFor(invitation);
  },

  /** On a connection of its own, so that the identity which sends ballots has never shown the key. */
  async enrol(register: string, invitation: Invitation): Promise<string> {
    const [{ id }, from] = [await network.promise, await host.promise];
    const apart = await persevere(() => connect({ from, network: id }));
    return persevere(() => apart.register(register).enrol(invitation)).finally(() => apart.close());
  },
};
