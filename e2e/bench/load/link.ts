import { createLibp2p } from 'libp2p';
import { load, type NetworkView, PacketScheduler, type PollFollower } from 'ostraka/core';
import { type Directory, libp2pOptions, viewOf } from 'ostraka/transport';
import { Relays } from '../../../web/client/src/relays.ts';

/** More than any wait between two of a scheduler's packets. */
const LEAP_MILLIS = 3_600_000;

export interface Packet {
  to: number;
  request: Uint8Array;
}

/** A libp2p identity of its own, with a connection to each relay. Those that share a view check each seal once. */
export async function linkTo(directory: Directory, view?: NetworkView): Promise<Relays & AsyncDisposable> {
  await load();
  const node = await createLibp2p(libp2pOptions());
  const relays = new Relays(node, view ?? viewOf(directory), directory, async () => directory);
  return Object.assign(relays, { [Symbol.asyncDispose]: () => relays.close() });
}

/** Makes a page's packets without waiting for their moments: each with the ballot, or else cover. */
export function wrapper(
  relays: Relays,
  follower: PollFollower,
  secret: string,
): (ballot?: Uint8Array) => Packet[] {
  const scheduler = new PacketScheduler(relays.view, 0);
  let clock = 0;
  scheduler.prepare(clock, follower, secret);
  return (ballot) => {
    clock += LEAP_MILLIS;
    scheduler.relays(clock, follower, Uint16Array.from(relays.live()));
    scheduler.carry(clock, ballot);
    return scheduler.tick(clock, true).filter((effect) => effect.type === 'send');
  };
}
