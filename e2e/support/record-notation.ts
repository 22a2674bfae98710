/** The notation of docs/spec/record.md: digests, transcripts and signatures, with none of Ostraka's code. */
import { bls12_381 } from '@noble/curves/bls12-381.js';
import { ristretto255, ristretto255_hasher } from '@noble/curves/ed25519.js';
import { bytesToNumberLE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { expect } from 'vitest';
import { Merlin } from './merlin.ts';
import { Bytes, encode, list, Word } from './record-layouts.ts';

const { Point } = ristretto255;
export const { BASE: G, Fn } = Point;
export const ZEROS = Array(32).fill(0);
const raw = Uint8Array.from.bind(Uint8Array);
export const range = (length) => [...Array(length).keys()];
export const [u16, u32, u64, text, bytes, words] = ['u16', 'u32', 'u64', 'string', Bytes, list(Word)].map(
  (schema) => (value) => encode(schema, value),
);
export const point = (word) => Point.fromBytes(raw(word));
export const scalar = (word) => Fn.fromBytes(raw(word));
/** The encoding of a scalar, a point or bytes. */
export const wire = (value) => [
  ...(typeof value === 'bigint' ? Fn.toBytes(value) : (value.toBytes?.() ?? value)),
];
export const hex = (value) => Buffer.from(wire(value)).toString('hex');
export const same = (left, right) => expect(hex(left)).toBe(hex(right));
/** Σ factor × point. */
export const sum = (...terms) =>
  terms.reduce((all, [k, P]) => all.add(P.multiplyUnsafe(Fn.create(k))), Point.ZERO);
export const product = (factors) => factors.reduce((all, factor) => Fn.mul(all, factor), 1n);

export const digest = (label, ...parts) => [
  ...sha256(raw([text('ostraka/1'), text(label), ...parts].flat())),
];
export const chainOf = (pieces) => ({
  length: pieces.length,
  head: pieces.reduce((last, piece) => digest('piece', last, bytes(piece)), ZEROS),
});
export const under =
  (network) =>
  (purpose, messages = {}) =>
    Merlin.open('ostraka/1').with({ purpose: text(purpose), network, ...messages });
export const Tr0 = under(ZEROS);
export const scalarOf = (transcript, label) => Fn.create(bytesToNumberLE(transcript.challenge(label, 64)));
export const pointOf = (transcript, label) =>
  ristretto255_hasher.deriveToCurve(transcript.challenge(label, 64));
export const statementOf = (transcript) => [...transcript.challenge('digest', 32)];

/** Returns the challenge. */
export function checkSchnorr({ R, s }, key, transcript) {
  const e = scalarOf(transcript.with({ signer: key, commitment: R }), 'challenge');
  same(sum([scalar(s), G]), sum([1n, point(R)], [e, point(key)]));
  return e;
}

export function checkBls(signature, keys, message, use = 'SIG') {
  const bls = bls12_381.shortSignatures;
  const hashed = bls.hash(raw(message), `BLS_${use}_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_`);
  expect(bls.verify(raw(signature), hashed, bls.aggregatePublicKeys(keys.map((key) => raw(key))))).toBe(true);
}

/** For each of these numbers, the coefficients of the polynomial that is 1 at it + 1, and 0 at the others. */
export function lagrange(numbers) {
  const xs = numbers.map((number) => BigInt(number + 1));
  const times = (a, x, root) =>
    [...a, 0n].map((it, k) => Fn.div(Fn.create((a[k - 1] ?? 0n) - root * it), Fn.create(x - root)));
  return xs.map((x) => xs.filter((root) => root !== x).reduce((a, root) => times(a, x, root), [1n]));
}
