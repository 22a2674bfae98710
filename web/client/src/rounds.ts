/** Single rounds of the beacon, asked of the relays. */
import { type BeaconRound, Commission, RoundFetch } from './core.ts';
import { hasCode } from './errors.ts';
import type { Relays } from './relays.ts';

const NOTHING = '0'.repeat(64);

/** A verified round, with what it was verified from. */
export interface ProvenRound extends BeaconRound {
  /** In hex. `proofParts` takes it apart. */
  proof: string;
}

/** Without a number, the latest round, which must be current. */
export async function fetchRound(relays: Relays, round?: number): Promise<ProvenRound> {
  const fetch = new RoundFetch(round);
  try {
    await relays.run(fetch).catch(async (error: unknown) => {
      if (!hasCode(error, 'stale')) throw error;
      await readClocks(relays);
      await relays.run(fetch);
    });
    return { ...fetch.round(), proof: fetch.proof() };
  } finally {
    fetch.free();
  }
}

/** This device's clock may be wrong. Relays tell theirs with any reading of the state, even an empty one. */
async function readClocks(relays: Relays): Promise<void> {
  // An order that is never sent. Looking for it is such a reading.
  const probe = Commission.end(relays.view, NOTHING, NOTHING);
  probe.look();
  await relays.run(probe).catch(() => undefined);
  probe.free();
}
