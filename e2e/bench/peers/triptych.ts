/** The triptych crate at one base, with a batch of signatures by distinct members. */
import { readFileSync, writeFileSync } from 'node:fs';
import { kept } from '../kept.ts';
import { Triptych } from './rings/pkg/ostraka.js';

export interface Ballot {
  /** The signer's, in the ring. */
  place: number;
  message: Uint8Array;
}

export interface TriptychTasks extends Disposable {
  base: number;
  bytes: number;
  /** In constant time. */
  sign(ballot: Ballot): Uint8Array;
  /** Decodes and verifies the batch's first signatures. */
  verify(count: number): boolean;
  /** Verifies those again, with their proofs and statements ready. */
  verifyDecoded(count: number): boolean;
}

/** Those of which the ring's size is a power. The crate needs at least two digits. */
export function basesFor(members: number): { base: number; digits: number }[] {
  return Array.from({ length: Math.log2(members) - 1 }, (_, index) => index + 2)
    .map((digits) => ({ base: Math.round(members ** (1 / digits)), digits }))
    .filter(({ base, digits }) => base ** digits === members)
    .toReversed();
}

export function triptychTasks(base: number, digits: number, ballots: Ballot[]): TriptychTasks {
  const peer = new Triptych(base, digits);
  const file = kept(`${ballots.length}-of-${base}-to-the-${digits}.triptych`, (path) =>
    writeFileSync(path, Buffer.concat(ballots.map(({ place, message }) => peer.sign(place, message, false)))),
  );
  const [signatures, messages] = [readFileSync(file), Buffer.concat(ballots.map(({ message }) => message))];
  const bytes = signatures.length / ballots.length;
  const sign = ({ place, message }: Ballot): Uint8Array => peer.sign(place, message, true);
  const verifyDecoded = (count: number): boolean =>
    peer.verify(messages.subarray(0, (count * messages.length) / ballots.length));

  peer.decode(sign(ballots[0]), 1);
  if (!peer.verify(ballots[0].message) || peer.verify(ballots[1].message))
    throw new Error(`Triptych misjudges a signature at base ${base}`);
  return {
    base,
    bytes,
    sign,
    verify(count) {
      peer.decode(signatures.subarray(0, count * bytes), count);
      return verifyDecoded(count);
    },
    verifyDecoded,
    [Symbol.dispose]: () => peer.free(),
  };
}
