/** What each relay says of itself. Its key is proved, and the rest is its own word. */
import { createLibp2p, type Libp2p } from 'libp2p';
import type { RelayInfo } from 'ostraka/core';
import { type Directory, dial, libp2pOptions } from 'ostraka/transport';
import * as v from 'valibot';
import { HEALTH_PROTOCOL } from '../service/health.ts';

const ANSWER_MILLIS = 5_000;
const MAX_ANSWER = 4_096;

const WHOLE = v.pipe(v.number(), v.safeInteger());
/** The defaults are what release 0.1.0, which does not say, would say. */
const ANSWER = v.object({
  ready: v.boolean(),
  recovering: v.boolean(),
  clock: WHOLE,
  height: WHOLE,
  round: WHOLE,
  peers: WHOLE,
  keyShares: v.boolean(),
  missingRounds: WHOLE,
  release: v.optional(v.pipe(v.string(), v.regex(/^[\w.+-]{1,32}$/)), '0.1.0'),
  knownRules: v.optional(WHOLE, 1),
});

export interface Report
  extends Partial<Omit<v.InferOutput<typeof ANSWER>, 'ready' | 'recovering' | 'clock'>> {
  stake: number;
  id: number;
  name: string;
  state: 'ready' | 'recovering' | 'behind' | 'unreachable';
  /** How far its clock is ahead of this machine's. */
  skewMillis?: number;
}

export async function askRelays(relays: RelayInfo[], directory: Directory): Promise<Report[]> {
  const node = await createLibp2p(libp2pOptions());
  const reports = await Promise.all(relays.map((relay) => ask(node, relay, directory)));
  await node.stop();
  return reports;
}

async function ask(node: Libp2p, relay: RelayInfo, directory: Directory): Promise<Report> {
  const named = { id: relay.id, name: relay.name, stake: relay.stake };
  try {
    const channel = await dial(node, relay, directory.addresses[relay.id] ?? [], HEALTH_PROTOCOL, MAX_ANSWER);
    const deadline = setTimeout(() => channel.close(), ANSWER_MILLIS);
    const answer = await channel.read().finally(() => clearTimeout(deadline));
    const { ready, recovering, clock, ...figures } = v.parse(
      ANSWER,
      JSON.parse(new TextDecoder().decode(answer)),
    );
    const state = ready ? 'ready' : recovering ? 'recovering' : 'behind';
    return { ...named, state, ...figures, skewMillis: clock - Date.now() };
  } catch {
    return { ...named, state: 'unreachable' };
  }
}
