/** The one network that a worker serves. */
import { type BallotStore, connect, type Link, type Network } from 'ostraka';
import type { Failure } from '../failure.ts';
import { directories } from './directories.ts';
import { retry } from './retry.ts';

export const network = Promise.withResolvers<Network>();
export const host = Promise.withResolvers<string>();

export async function reach(
  id: string | Promise<string>,
  from: string,
  onTrouble: (trouble: Failure) => void,
  store?: BallotStore,
): Promise<Network> {
  host.resolve(from);
  network.resolve(
    await retry(() => connect({ from, network: id, directories, ...(store && { store }) }), onTrouble),
  );
  return network.promise;
}

/** The relays are dialled while the link waits for the WASM that reads it. */
export async function reachLink<Read extends Link>(
  reading: Promise<Read>,
  from: string,
  onTrouble: (trouble: Failure) => void,
  store?: BallotStore,
): Promise<Read> {
  const id = reading.then((link) => link.network);
  await Promise.all([id, reach(id, from, onTrouble, store)]);
  return reading;
}
