/** The ring signatures in WASM as shipped, beside Semaphore v4 and two Rust crates in the same process. */
import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { load, publicKey, RingIssue, type RingScheme } from 'ostraka/core';
import { randomHex } from 'ostraka/transport';
import { cpuMillis, rounded } from './measure.ts';
import { Fujisaki, initSync } from './peers/rings/pkg/ostraka.js';
import { semaphoreMillis } from './peers/semaphore.ts';
import { type Ballot, basesFor, triptychTasks } from './peers/triptych.ts';
import { cpuMillisInTurns } from './turns.ts';

const SCHEME: RingScheme = 'linkable';
/** A poll's default ring. */
const MEMBERS = 1_024;
const BATCH = 256;
const SEATS = 100;

interface Ours {
  ballots: Ballot[];
  bytes: number;
  decodeRing(): RingIssue;
  sign(issue: RingIssue, ballot: Ballot): Uint8Array;
  /** Decodes and verifies the batch's first signatures. */
  verify(issue: RingIssue, count: number): boolean;
  /** Each of these includes decoding the ring. */
  millis: Record<'sign' | 'verify' | 'batched', number>;
}

async function measureOurs(scheme: RingScheme, members: number, batch: number): Promise<Ours> {
  const [network, instance] = [randomHex(32), randomHex(32)];
  const secrets = Array.from({ length: members }, () => randomHex(32));
  const keys = secrets.map((secret) => publicKey(network, secret));
  // The same in every run, since triptych's signatures of them are kept.
  const messages = Array.from({ length: batch }, (_, index) => hash('sha256', String(index), 'buffer'));
  const ballots = messages.map((message, index) => ({ place: (index * 37) % members, message }));
  const signatures: Uint8Array[] = [];

  const decodeRing: Ours['decodeRing'] = () => new RingIssue(scheme, network, instance, keys);
  const sign: Ours['sign'] = (issue, { place, message }) => issue.sign(secrets[place], message);
  const verify: Ours['verify'] = (issue, count) =>
    issue.verifyAll(messages.slice(0, count), signatures.slice(0, count));
  const time = (task: string, runs: number, use: (issue: RingIssue, run: number) => unknown) =>
    cpuMillis(`${scheme}: ${task}`, runs, (run) => {
      using issue = decodeRing();
      return use(issue, run);
    });
  const millis = {
    sign: await time('signing', batch - 2, (issue, run) => signatures.push(sign(issue, ballots[run]))),
    verify: await time('verifying one', 15, (issue) => verify(issue, 1)),
    batched: (await time(`verifying ${batch}`, 7, (issue) => verify(issue, batch))) / batch,
  };
  return { ballots, bytes: signatures[0].length, decodeRing, sign, verify, millis };
}

/** Both sides have the ring decoded beforehand, and their signatures as bytes. */
function againstTriptych({ ballots, decodeRing, sign, verify }: Ours): Record<string, number> {
  using stack = new DisposableStack();
  const issue = stack.use(decodeRing());
  const peers = basesFor(MEMBERS).map(({ base, digits }) => stack.use(triptychTasks(base, digits, ballots)));
  const sides = [
    { sign: (ballot: Ballot) => sign(issue, ballot), verify: (count: number) => verify(issue, count) },
    ...peers,
  ];
  const compare = (task: string, [own, ...theirs]: number[]): Record<string, number> => {
    const best = Math.min(...theirs);
    return {
      [`triptych${task}Speedup`]: best / own,
      [`triptych${task}Base`]: peers[theirs.indexOf(best)].base,
      [`decodedRing${task}Millis`]: own,
      [`triptych${task}Millis`]: best,
      ...Object.fromEntries(peers.map(({ base }, at) => [`triptych${task}MillisBase${base}`, theirs[at]])),
    };
  };

  const signing = sides.map((side) => (turn: number) => side.sign(ballots[turn]));
  const verifying = (count: number) => sides.map((side) => () => side.verify(count));
  const signed = cpuMillisInTurns('Beside Triptych: signing', 11, signing);
  const single = cpuMillisInTurns('Beside Triptych: verifying one', 15, verifying(1));
  const batched = cpuMillisInTurns(`Beside Triptych: verifying ${BATCH}`, 7, [
    ...verifying(BATCH),
    ...peers.map((peer) => () => peer.verifyDecoded(BATCH)),
  ]).map((millis) => millis / BATCH);
  return {
    ...compare('Sign', signed),
    ...compare('Verify', single),
    ...compare('BatchVerify', batched.slice(0, sides.length)),
    triptychDecodedBatchMillis: Math.min(...batched.slice(sides.length)),
    ...Object.fromEntries(peers.map(({ base, bytes }) => [`triptychSignatureBytesBase${base}`, bytes])),
  };
}

export async function ring(): Promise<Record<string, number>> {
  await load();
  const compact = await measureOurs(SCHEME, MEMBERS, BATCH);
  const linear = await measureOurs('fujisaki-suzuki', SEATS, 9);

  initSync({ module: readFileSync(new URL('peers/rings/pkg/ostraka_bg.wasm', import.meta.url)) });
  const fujisaki = new Fujisaki(SEATS);
  const fujisakiVerify = await cpuMillis('fujisaki_ringsig: verifying', 15, () => fujisaki.verify());
  const { prove: peerSign, verify: peerVerify } = await semaphoreMillis(MEMBERS, 7);

  return rounded({
    members: MEMBERS,
    batch: BATCH,
    signSpeedup: peerSign / compact.millis.sign,
    batchVerifySpeedup: peerVerify / compact.millis.batched,
    fujisakiVerifySpeedup: fujisakiVerify / linear.millis.verify,
    signatureBytes: compact.bytes,
    signMillis: compact.millis.sign,
    verifyMillis: compact.millis.verify,
    batchVerifyMillis: compact.millis.batched,
    semaphoreSignMillis: peerSign,
    semaphoreVerifyMillis: peerVerify,
    ...againstTriptych(compact),
    fujisakiCrateVerifyMillis: fujisakiVerify,
    fujisakiMembers: SEATS,
    fujisakiSignMillis: linear.millis.sign,
    fujisakiVerifyMillis: linear.millis.verify,
    fujisakiSignatureBytes: linear.bytes,
  });
}
