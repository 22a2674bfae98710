import { isTransient } from 'ostraka';
import { type Testnet, until } from '../support/testnet.ts';
import { patiently } from './patience.ts';

async function served(url: string, round: number): Promise<string | undefined> {
  const ask = async (): Promise<string | undefined> =>
    (await (await fetch(`${url}/beacon/${round}`)).json()).randomness;
  // How `fetch` reports a broken connection.
  return patiently(ask, (error) => error instanceof TypeError);
}

/** Counts the rounds so far that any relay lacks, or has another value for. One relay's are verified. */
export async function beaconGaps({ client, local }: Testnet): Promise<Record<string, number>> {
  const last = (await patiently(() => client.round())).round;
  for (const relay of local.relays)
    await patiently(() => until(async () => ((await relay.health())?.round ?? 0) >= last));
  let gaps = 0;
  for (let round = 1; round <= last; round++) {
    const values = await Promise.all(local.relays.map(({ url }) => served(url, round)));
    const proved = await patiently(() => client.round(round), isTransient).catch(() => undefined);
    if (!proved || values.some((randomness) => randomness !== proved.randomness)) gaps++;
  }
  return { beaconRounds: last, beaconGaps: gaps };
}
