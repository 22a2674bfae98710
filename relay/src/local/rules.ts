/** A local network holds every relay's key, so it raises its own rules. */
import { connect } from 'ostraka';
import { knownRules } from 'ostraka/core';
import { readKeys } from '../service/keys.ts';
import type { LocalNetwork } from './network.ts';

/** To the latest that this release knows. Its relays must be ready. */
export async function raiseRules(local: LocalNetwork, signal: AbortSignal): Promise<void> {
  const healths = await Promise.all(local.relays.map((relay) => relay.health()));
  if (healths.some((health) => health && health.agreedRules >= knownRules())) return;
  const network = await connect({ from: local.directory, network: local.id });
  signal.addEventListener('abort', () => void network.close());
  try {
    const { federation } = network;
    const [{ committee }, proposal] = [
      await federation.status(),
      await federation.proposeRules(knownRules()),
    ];
    // An approval beyond the quorum could come after it, and would stay on the log as one for the next change.
    let stake = 0;
    const quorum = local.relays.filter((_, index) => {
      const isNeeded = stake < committee.quorum;
      stake += committee.relays.find(({ id }) => id === healths[index]?.relay)?.stake ?? 0;
      return isNeeded;
    });
    await Promise.all(quorum.map(({ folder }) => federation.approve(readKeys(folder).signing, proposal)));
  } finally {
    await network.close();
  }
}
