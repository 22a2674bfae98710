/** The ring signatures in WASM as shipped, beside Semaphore v4 in the same process. */
import { load, publicKey, RingIssue, type RingScheme } from 'ostraka/core';
import { randomHex } from 'ostraka/transport';
import { cpuMillis, rounded } from './measure.ts';
import { semaphore } from './peers/semaphore.ts';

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

export async function ring(): Promise<Record<string, number>> {
  await load();
  const compact = await ours('compact', MEMBERS, BATCH);
  const linear = await ours('fujisaki-suzuki', SEATS, 9);

  const peer = semaphore(MEMBERS, 9);
  const proofs: Awaited<ReturnType<typeof peer.prove>>[] = [];
  const peerSign = await cpuMillis('Semaphore: proving', 7, async (run) =>
    proofs.push(await peer.prove(run)),
  );
  const peerVerify = await cpuMillis('Semaphore: verifying', 61, (run) =>
    peer.verify(proofs[run % proofs.length] as (typeof proofs)[number]),
  );

  return rounded({
    members: MEMBERS,
    batch: BATCH,
    signSpeedup: peerSign / compact.sign,
    batchVerifySpeedup: peerVerify / compact.batched,
    signatureBytes: compact.bytes,
    signMillis: compact.sign,
    verifyMillis: compact.verify,
    batchVerifyMillis: compact.batched,
    semaphoreSignMillis: peerSign,
    semaphoreVerifyMillis: peerVerify,
    fujisakiMembers: SEATS,
    fujisakiSignMillis: linear.sign,
    fujisakiVerifyMillis: linear.verify,
    fujisakiSignatureBytes: linear.bytes,
  });
}
