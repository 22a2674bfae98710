/** Garbage for a test's own relays: forged ballots that pass every cheap check, dead packets and nonsense. */
import { randomBytes } from 'node:crypto';
import { createLibp2p } from 'libp2p';
import { BlankBallot, PacketScheduler } from 'ostraka/core';
import { type Directory, libp2pOptions, randomHex, sleep, viewOf } from 'ostraka/transport';
import { Poll } from '../../web/client/src/poll.ts';
import { Relays } from '../../web/client/src/relays.ts';
import { choice, until } from './testnet.ts';

const BURST_MILLIS = 50;
/** More than any wait between two of a scheduler's packets. */
const LEAP_MILLIS = 3_600_000;
const SCALAR_BYTES = 32;

export interface Flood {
  sent: { forged: number; dead: number; malformed: number };
  stop(): Promise<void>;
}

/** `secret` is of a voter who never casts. Each forgery is that voter's ballot with another false proof. */
export async function flood(
  directory: Directory,
  poll: string,
  secret: string,
  perSecond: number,
): Promise<Flood> {
  const relays = new Relays(
    await createLibp2p(libp2pOptions()),
    viewOf(directory),
    directory,
    async () => directory,
  );
  const summary = new Poll(relays, poll, undefined);
  await until(() => summary.status().catch(() => undefined));
  const ring = new Poll(relays, poll, summary.follower.ringOf(secret));
  await until(() => ring.status().catch(() => undefined));
  const ballot = new BlankBallot(ring.follower, secret).sign(ring.follower, choice(0), randomHex(32));
  const [scheduler, sent] = [new PacketScheduler(relays.view, 0), { forged: 0, dead: 0, malformed: 0 }];

  let clock = 0;
  const forge = (): void => {
    clock += LEAP_MILLIS;
    ballot.set(randomBytes(8), ballot.length - SCALAR_BYTES);
    scheduler.relays(clock, ring.follower, Uint16Array.from(relays.live()));
    for (const effect of [...scheduler.carry(clock, ballot), ...scheduler.tick(clock, true)]) {
      if (effect.type !== 'send') continue;
      relays.post(effect.to, effect.request);
      relays.post(
        effect.to,
        Uint8Array.from([...effect.request.subarray(0, 6), ...randomBytes(effect.request.length - 6)]),
      );
      sent.forged++;
      sent.dead++;
    }
  };
  const babble = async (): Promise<void> => {
    const babbler = new Relays(
      await createLibp2p(libp2pOptions()),
      relays.view,
      directory,
      async () => directory,
    );
    while (!relays.signal.aborted) {
      for (const relay of babbler.live()) babbler.post(relay, randomBytes(1 + (sent.malformed++ % 200)));
      await sleep(500, relays.signal);
    }
    await babbler.close();
  };
  const pour = async (): Promise<void> => {
    for (; !relays.signal.aborted; await sleep(BURST_MILLIS, relays.signal)) {
      for (let count = 0; count < (perSecond * BURST_MILLIS) / 1_000; count++) forge();
    }
  };
  const running = Promise.all([pour(), babble()]);
  return {
    sent,
    async stop() {
      await relays.close();
      await running;
    },
  };
}
