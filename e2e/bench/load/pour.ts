/** Sends ballots through the mix in an open loop: at a fixed rate, whatever the relays do, in one packet each. */
import { setMaxListeners } from 'node:events';
import { type Directory, sleep } from 'ostraka/transport';
import { Poll } from '../../../web/client/src/poll.ts';
import { until } from '../../support/testnet.ts';
import { linkTo, wrapper } from './link.ts';
import type { SignedBallot, SignedPoll } from './signed-poll.ts';

/** A ballot with no receipt by then counts as lost, and is sent again. */
const PATIENCE_MILLIS = 120_000;
const REPORT_MILLIS = 30_000;

export interface Poured {
  /** From the first packet to the last receipt. */
  seconds: number;
  /** For each ballot, from its packet until its ring's list showed it. */
  receiptSeconds: number[];
  lost: number;
}

/** Runs the task for each item when it is due. One that is late does not put off the rest. */
export async function atRate<T>(items: T[], perSecond: number, task: (item: T) => void): Promise<void> {
  const began = performance.now();
  for (let done = 0; done < items.length; await sleep(1)) {
    const due = Math.min(items.length, 1 + Math.floor(((performance.now() - began) * perSecond) / 1_000));
    while (done < due) task(items[done++]);
  }
}

export async function pour(
  directory: Directory,
  poll: SignedPoll,
  perSecond: number,
  onStart = (): void => undefined,
): Promise<Poured> {
  setMaxListeners(0);
  await using relays = await linkTo(directory);
  const receiptSeconds: number[] = [];
  /** By ring, each with the time of its packet. */
  const awaited = new Map(poll.ballots.map(({ ring }) => [ring, new Map<SignedBallot, number>()]));
  let send = (_: SignedBallot): void => undefined;
  let lost = 0;
  for (const [ring, waiting] of awaited) {
    const list = new Poll(relays, poll.id, ring);
    await until(() => list.status().catch(() => undefined));
    list.watch(() => {
      for (const [ballot, sentAt] of waiting) {
        const waited = performance.now() - sentAt;
        if (list.follower.standing(ballot.tag)) {
          waiting.delete(ballot);
          receiptSeconds.push(waited / 1_000);
        } else if (waited > PATIENCE_MILLIS) {
          lost++;
          send(ballot);
        }
      }
    });
    const wrap = wrapper(relays, list.follower, poll.secret);
    send = (ballot) => {
      awaited.get(ballot.ring)?.set(ballot, performance.now());
      for (const { to, request } of wrap(ballot.bytes)) void relays.post(to, request);
    };
  }
  await until(() => relays.live().length === relays.info.relays.length);

  onStart();
  const began = performance.now();
  const seconds = (): number => (performance.now() - began) / 1_000;
  using _ = setInterval(
    () =>
      process.stderr.write(
        `${seconds().toFixed(0)} s: ${receiptSeconds.length} receipts, the last after ${receiptSeconds.at(-1)?.toFixed(1)} s, ${lost} lost\n`,
      ),
    REPORT_MILLIS,
  );
  await atRate(poll.ballots, perSecond, send);
  await until(() => receiptSeconds.length === poll.ballots.length);
  return { seconds: seconds(), receiptSeconds, lost };
}
