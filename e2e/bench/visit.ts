import { type ConnectOptions, connect, isTransient, OstrakaError } from 'ostraka';
import { sleep } from 'ostraka/transport';
import { choice } from '../support/testnet.ts';
import { patiently } from './patience.ts';

/** Before casting, and again after the receipt. */
const STAY_MILLIS = 2_000;

/** A relay that is a block behind may not have the poll yet. */
const mayPass = (error: unknown): boolean =>
  isTransient(error) || (error instanceof OstrakaError && error.code === 'no-poll');

export interface Visit {
  receipt: string;
  /** From casting to the receipt. */
  seconds: number;
}

/** What a page does: it connects under a new identity, votes, stays a little and leaves. */
export async function visit(
  options: ConnectOptions,
  link: { poll: string; secret: string },
  option: number,
): Promise<Visit> {
  const client = await patiently(() => connect(options));
  try {
    const voter = await patiently(() => client.voter(link), mayPass);
    await sleep(STAY_MILLIS);
    const began = performance.now();
    const { ballot } = await patiently(() => voter.cast(choice(option)), mayPass);
    const seconds = (performance.now() - began) / 1_000;
    await sleep(STAY_MILLIS);
    return { receipt: ballot, seconds };
  } finally {
    await client.close();
  }
}
