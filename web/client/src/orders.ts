import type { Commission } from './core.ts';
import { hasCode, isTransient, OstrakaError } from './errors.ts';
import type { Errand, Relays } from './relays.ts';
import { sleep } from './util.ts';

const ORDER_MILLIS = 90_000;
const LOOKS_PER_PERIOD = 4;
/** A relay may take an order and drop it, so after this many periods the next relay gets it. */
const RESUBMIT_PERIODS = 5;

interface Order extends Errand {
  /** Makes the next run hand it to a relay. */
  submit(): void;
}

/** Hands the order to one relay after another, until the log shows it. */
export async function putOnLog(
  relays: Relays,
  order: Order,
  isLogged: () => Promise<boolean>,
): Promise<void> {
  const deadline = Date.now() + ORDER_MILLIS;
  let failure: OstrakaError | undefined;
  const submissions = { next: 0 };
  while (Date.now() < deadline) {
    try {
      if (Date.now() >= submissions.next) {
        order.submit();
        await relays.run(order, submissions);
        submissions.next = Date.now() + RESUBMIT_PERIODS * relays.info.period;
      }
      if (await isLogged()) return;
      failure = undefined;
    } catch (error) {
      // Relays that are a block behind may refuse what builds on the last order, so ask twice.
      const again =
        isTransient(error) || (!failure && hasCode(error, 'refused', 'no-poll', 'no-room', 'no-register'));
      if (!again) throw error;
      failure = error as OstrakaError;
    }
    await sleep(relays.info.period / (failure ? 1 : LOOKS_PER_PERIOD), relays.signal);
  }
  throw failure ?? new OstrakaError('timeout', 'the relays have not logged the order; try again');
}

/** Logs each after the one before, and frees them all. */
export async function commission(
  relays: Relays,
  commissions: Commission[],
  onProgress?: (done: number, steps: number) => void,
): Promise<void> {
  try {
    for (const [done, order] of commissions.entries()) {
      onProgress?.(done, commissions.length);
      await putOnLog(relays, order, async () => {
        order.look();
        await relays.run(order);
        return order.isLogged();
      });
    }
  } finally {
    for (const order of commissions) order.free();
  }
}
