/** The ring signatures in WASM as shipped, beside Semaphore v4 and two Rust crates in the same process. */
import { readFileSync } from 'node:fs';
import { load, publicKey, RingIssue, type RingScheme } from 'ostraka/core';
import { randomHex } from 'ostraka/transport';
import { cpuMillis, rounded } from './measure.ts';
import { Fujisaki, initSync, Triptych } from './peers/rings/pkg/ostraka.js';
import { semaphoreMillis } from './peers/semaphore.ts';

const MEMBERS = 1_024;
const BATCH = 256;
const SEATS = 100;

async function ours(scheme: RingScheme, members: number, batch: number) {
  const [network, instance] = [randomHex(32), randomHex(32)];
  const secrets = Array.from({ length: members }, () => randomHex(32));
  const keys = secrets.map((secret) => publicKey(network, secret));
  // Every measurement decodes the ring anew, and a verification its signatures too.
  const withIssue = <T>(use: (issue: RingIssue) => T): T => {
    using issue = new RingIssue(scheme, network, instance, keys);
    return use(issue);
  };
  const messages = Array.from({ length: batch }, () => crypto.getRandomValues(new Uint8Array(32)));
  const signatures: Uint8Array[] = [];
  const sign = await cpuMillis(`${scheme}: signing`, batch - 2, (run) =>
    signatures.push(
      withIssue((issue) => issue.sign(secrets[(run * 37) % members] ?? '', messages[run] as Uint8Array)),
    ),
  );
  const verify = (count: number) => () =>
    withIssue((issue) => issue.verifyAll(messages.slice(0, count), signatures.slice(0, count)));
  return {
    sign,
    verify: await cpuMillis(`${scheme}: verifying one`, 15, verify(1)),
    batched: (await cpuMillis(`${scheme}: verifying ${batch}`, 7, verify(batch))) / batch,
    bytes: signatures[0]?.length ?? Number.NaN,
  };
}

async function triptychSign(base: number, digits: number): Promise<number> {
  using peer = new Triptych(base, digits);
  const millis = await cpuMillis(`Triptych, base ${base}: signing`, 15, () => peer.sign());
  if (!peer.verify()) throw new Error('Triptych refuses its own proof');
  return millis;
}

export async function ring(): Promise<Record<string, number>> {
  await load();
  const compact = await ours('compact', MEMBERS, BATCH);
  const linear = await ours('fujisaki-suzuki', SEATS, 9);

  initSync({ module: readFileSync(new URL('peers/rings/pkg/ostraka_bg.wasm', import.meta.url)) });
  const fujisaki = new Fujisaki(SEATS);
  const fujisakiVerify = await cpuMillis('fujisaki_ringsig: verifying', 15, () => fujisaki.verify());
  // Ours has digits of base 4. A greater base signs faster, and gives a longer proof.
  const triptych = {
    two: await triptychSign(2, 10),
    four: await triptychSign(4, 5),
    many: await triptychSign(32, 2),
  };

  const { prove: peerSign, verify: peerVerify } = await semaphoreMillis(MEMBERS, 7);

  return rounded({
    members: MEMBERS,
    batch: BATCH,
    signSpeedup: peerSign / compact.sign,
    batchVerifySpeedup: peerVerify / compact.batched,
    triptychSignSpeedup: triptych.four / compact.sign,
    fujisakiVerifySpeedup: fujisakiVerify / linear.verify,
    signatureBytes: compact.bytes,
    signMillis: compact.sign,
    verifyMillis: compact.verify,
    batchVerifyMillis: compact.batched,
    semaphoreSignMillis: peerSign,
    semaphoreVerifyMillis: peerVerify,
    triptychSignMillis: triptych.four,
    triptychSignMillisBase2: triptych.two,
    triptychSignMillisBase32: triptych.many,
    fujisakiCrateVerifyMillis: fujisakiVerify,
    fujisakiMembers: SEATS,
    fujisakiSignMillis: linear.sign,
    fujisakiVerifyMillis: linear.verify,
    fujisakiSignatureBytes: linear.bytes,
  });
}
