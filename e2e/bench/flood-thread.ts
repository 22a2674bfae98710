/** Sends forged ballots through the mix of the benchmark's own relays. Any message stops it, and it answers with its rate. */
import { parentPort, workerData } from 'node:worker_threads';
import { createLibp2p } from 'libp2p';
import { BlankBallot, load, PacketScheduler } from 'ostraka/core';
import { type Directory, libp2pOptions, randomHex, sleep, viewOf } from 'ostraka/transport';
import { Poll } from '../../web/client/src/poll.ts';
import { Relays } from '../../web/client/src/relays.ts';
import { choice, until } from '../support/testnet.ts';
import { type Forger, forgeries } from './forgeries.ts';

export interface FloodOrder {
  directory: Directory;
  poll: string;
  /** Of voters who never cast. They stand in for the tags that a forger would make up. */
  secrets: string[];
  forger: Forger;
  perSecond: number;
}

/** More than any wait between two of a scheduler's packets. */
const LEAP_MILLIS = 3_600_000;
/** With more, a slow relay's connection would time out, and take none. */
const MAX_UNANSWERED = 256;
const MAX_BURST = 10;

const { directory, poll, secrets, forger, perSecond }: FloodOrder = workerData;
await load();
const relays = new Relays(
  await createLibp2p(libp2pOptions()),
  viewOf(directory),
  directory,
  async () => directory,
);
const ring = new Poll(relays, poll, 0);
await until(() => ring.status().catch(() => undefined));
// For the relays' mix keys.
ring.watch(() => undefined);
const { follower } = ring;
const ballots = secrets.map((secret) =>
  new BlankBallot(follower, secret).sign(follower, choice(0), randomHex(32)),
);
const forge = forgeries(forger, relays.info.id, ballots, secrets[0].slice(64));
const scheduler = new PacketScheduler(relays.view, 0);

let [clock, made, taken, unanswered] = [0, 0, 0, 0];

async function post(relay: number, packet: Uint8Array): Promise<void> {
  unanswered++;
  const answer = await relays
    .link(relay)
    ?.ask(packet)
    .catch(() => undefined);
  unanswered--;
  if (answer) taken++;
}

function sendOne(): void {
  made++;
  clock += LEAP_MILLIS;
  scheduler.relays(clock, follower, Uint16Array.from(relays.live()));
  for (const effect of [...scheduler.carry(clock, forge()), ...scheduler.tick(clock, true)])
    if (effect.type === 'send') void post(effect.to, effect.request);
}

const began = performance.now();
const seconds = (): number => (performance.now() - began) / 1_000;
parentPort?.once('message', () => parentPort?.postMessage(taken / seconds()));
parentPort?.postMessage('flooding');
for (; ; await sleep(1)) {
  for (
    let burst = 0;
    burst < MAX_BURST && made < perSecond * seconds() && unanswered < MAX_UNANSWERED;
    burst++
  )
    sendOne();
}
