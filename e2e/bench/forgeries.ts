/** Ballots that differ from each other, and pass every check that their maker could make them pass. */
import { createHash, randomBytes } from 'node:crypto';
import { ristretto255 } from '@noble/curves/ed25519.js';
import { bytesToNumberLE } from '@noble/curves/utils.js';
import { publicKey } from 'ostraka/core';
import { fromHex, randomHex } from 'ostraka/transport';
import { Merlin } from '../support/merlin.ts';

/** An outsider lacks the door secret. A member has it, so only the ring's proof is false. */
export type Forger = 'outsider' | 'member';

const { BASE, Fn } = ristretto255.Point;
/** In a ballot, after its version, poll, ring and tag. */
const DEVICE_KEY_AT = 1 + 32 + 2 + 32;
const SIGNATURE_BYTES = 64;

const text = (words: string): number[] => [words.length, 0, 0, 0, ...Buffer.from(words)];
const scalarOf = (transcript: Merlin, label: string): bigint =>
  Fn.create(bytesToNumberLE(transcript.challenge(label, 64)));

/** Each is one of the true ballots under another device key, so its sealing holds and its ring proof does not. */
export function forgeries(
  forger: Forger,
  network: string,
  ballots: Uint8Array[],
  door: string,
): () => Uint8Array {
  const sign = forger === 'member' ? doorSigner(network, door, ballots[0]) : undefined;
  let made = 0;
  return () => {
    const ballot = ballots[made++ % ballots.length].slice();
    ballot.set(fromHex(publicKey(network, randomHex(32))), DEVICE_KEY_AT);
    sign?.(ballot);
    return ballot;
  };
}

/** The core signs no false ballot, so this follows docs/spec/record.md. It throws unless it agrees with a true one. */
function doorSigner(network: string, seed: string, trueBallot: Uint8Array): (ballot: Uint8Array) => void {
  const under = (purpose: string): Merlin =>
    Merlin.open('ostraka/1').with({ purpose: text(purpose), network: [...fromHex(network)] });
  const secret = scalarOf(under('secret key').with({ seed: [...fromHex(seed)] }), 'x');
  const [key, statement] = [BASE.multiply(secret), under('ballot door')];
  const signer = [...key.toBytes()];
  const challenge = (ballot: Uint8Array, commitment: Uint8Array): bigint => {
    const digest = createHash('sha256')
      .update(Uint8Array.from([...text('ostraka/1'), ...text('whole ballot')]))
      .update(ballot.subarray(1, -SIGNATURE_BYTES - 1))
      .digest();
    return scalarOf(
      statement.with({ ballot: [...digest], signer, commitment: [...commitment] }),
      'challenge',
    );
  };

  const [shown, response] = [trueBallot.subarray(-SIGNATURE_BYTES, -32), trueBallot.subarray(-32)];
  const expected = ristretto255.Point.fromBytes(shown).add(key.multiply(challenge(trueBallot, shown)));
  if (!BASE.multiply(Fn.fromBytes(response)).equals(expected))
    throw new Error("the door's signature has changed, so these forgeries would be an outsider's");

  // One nonce for all gives the door secret away, which a forger does not mind.
  const nonce = Fn.create(bytesToNumberLE(randomBytes(64)));
  const commitment = BASE.multiply(nonce).toBytes();
  return (ballot) => {
    const signature = [
      ...commitment,
      ...Fn.toBytes(Fn.create(nonce + challenge(ballot, commitment) * secret)),
    ];
    ballot.set(signature, ballot.length - SIGNATURE_BYTES);
  };
}
