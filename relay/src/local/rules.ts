/** A local network holds every relay's key, so it raises its own rules. */
import { connect } from 'ostraka';
import { knownRules } from 'ostraka/core';
import { sleep } from 'ostraka/transport';
import type { Health } from '../service/health.ts';
import { readKeys } from '../service/keys.ts';
import type { LocalNetwork } from './network.ts';

const RISE_MILLIS = 60_000;

/** To the latest that this release knows, and waits until they apply. Its relays must be ready. */
export async function raiseRules(local: LocalNetwork, signal: AbortSignal): Promise<void> {
  const healths = await Promise.all(local.relays.map((relay) => relay.health()));
  if (healths.every((health) => health && health.rules >= knownRules())) return;
  if (!healths.some((health) => health && health.agreedRules >= knownRules()))
    await approve(local, healths, signal);
  const deadline = Date.now() + RISE_MILLIS;
  for (const relay of local.relays) {
    while (((await relay.health())?.rules ?? 0) < knownRules()) {
      if (Date.now() > deadline) throw new Error('they are approved, but do not apply yet');
      await sleep(100, signal);
      signal.throwIfAborted();
    }
    // It may have a mailer to log now.
    await relay.ready(signal);
  }
}

async function approve(
  local: LocalNetwork,
  healths: (Health | undefined)[],
  signal: AbortSignal,
): Promise<void> {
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
