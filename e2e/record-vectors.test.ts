/**
 * Follows docs/spec/record.md through the frozen record, with none of Ostraka's code and no build. Each value
 * in the page's test vectors is computed here, and then used in a check that holds only if it is right.
 */
import { readFileSync } from 'node:fs';
import { bls12_381 } from '@noble/curves/bls12-381.js';
import { ristretto255, ristretto255_hasher } from '@noble/curves/ed25519.js';
import { bytesToNumberLE } from '@noble/curves/utils.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { expect, test } from 'vitest';
import { Merlin } from './support/merlin.ts';
import * as layout from './support/record-layouts.ts';

const { Bytes, decode, decodeVersioned, encode, list, Word } = layout;
const read = (path) => readFileSync(new URL(path, import.meta.url));
const frozen = JSON.parse(read('fixtures/v1/expected.json').toString());

const { Point } = ristretto255;
const { BASE: G, Fn } = Point;
const ZEROS = Array(32).fill(0);
const raw = Uint8Array.from.bind(Uint8Array);
const range = (length) => [...Array(length).keys()];
const [u16, u32, u64, text, bytes, words] = ['u16', 'u32', 'u64', 'string', Bytes, list(Word)].map(
  (schema) => (value) => encode(schema, value),
);
const point = (word) => Point.fromBytes(raw(word));
const scalar = (word) => Fn.fromBytes(raw(word));
/** The encoding of a scalar, a point or bytes. */
const wire = (value) => [...(typeof value === 'bigint' ? Fn.toBytes(value) : (value.toBytes?.() ?? value))];
const hex = (value) => Buffer.from(wire(value)).toString('hex');
const same = (left, right) => expect(hex(left)).toBe(hex(right));
/** Σ factor × point. */
const sum = (...terms) => terms.reduce((all, [k, P]) => all.add(P.multiplyUnsafe(Fn.create(k))), Point.ZERO);
const product = (factors) => factors.reduce((all, factor) => Fn.mul(all, factor), 1n);

const digest = (label, ...parts) => [...sha256(raw([text('ostraka/1'), text(label), ...parts].flat()))];
const chainOf = (pieces) => ({
  length: pieces.length,
  head: pieces.reduce((last, piece) => digest('piece', last, bytes(piece)), ZEROS),
});
const under =
  (network) =>
  (purpose, messages = {}) =>
    Merlin.open('ostraka/1').with({ purpose: text(purpose), network, ...messages });
const scalarOf = (transcript, label) => Fn.create(bytesToNumberLE(transcript.challenge(label, 64)));
const pointOf = (transcript, label) => ristretto255_hasher.deriveToCurve(transcript.challenge(label, 64));
const statementOf = (transcript) => [...transcript.challenge('digest', 32)];

/** Returns the challenge. */
function checkSchnorr({ R, s }, key, transcript) {
  const e = scalarOf(transcript.with({ signer: key, commitment: R }), 'challenge');
  same(sum([scalar(s), G]), sum([1n, point(R)], [e, point(key)]));
  return e;
}

function checkBls(signature, keys, message, use = 'SIG') {
  const bls = bls12_381.shortSignatures;
  const hashed = bls.hash(raw(message), `BLS_${use}_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_`);
  expect(bls.verify(raw(signature), hashed, bls.aggregatePublicKeys(keys.map((key) => raw(key))))).toBe(true);
}

/** For each of these numbers, the coefficients of the polynomial that is 1 at it + 1, and 0 at the others. */
function lagrange(numbers) {
  const xs = numbers.map((number) => BigInt(number + 1));
  const times = (a, x, root) =>
    [...a, 0n].map((it, k) => Fn.div(Fn.create((a[k - 1] ?? 0n) - root * it), Fn.create(x - root)));
  return xs.map((x) => xs.filter((root) => root !== x).reduce((a, root) => times(a, x, root), [1n]));
}

const frames = layout.framesOf(read('fixtures/v1/record.ostraka'));
const head = decodeVersioned(layout.Head, frames.shift());
const genesis = decodeVersioned(layout.Genesis, head.genesis);
const state = decodeVersioned(layout.PollState, head.state);
const { charter, spec } = head;
const { tally } = state.closed;
const network = digest('genesis', bytes(head.genesis));
const id = digest('poll', encode(layout.Spec, spec));
const [Tr, Tr0] = [under(network), under(ZEROS)];

/** The page has the first of each kind. */
const computed = new Map();
function note(name, value) {
  if (!computed.has(name)) computed.set(name, hex(value));
  return value;
}

function checkCertificate({ signers, signature }, statement) {
  const n = genesis.members.size;
  expect(signers.size).toBeGreaterThanOrEqual(n - Math.floor((n - 1) / 3));
  checkBls(
    signature,
    [...signers].map((relay) => genesis.members.get(relay).key),
    statement,
  );
}

/** Returns the header's digest and the statement. */
function checkSeal(header, seal) {
  const hash = digest('header', encode(layout.Header, header));
  const statement = statementOf(
    Tr('block seal', { block: [u64(header.view), u64(header.height), hash].flat() }),
  );
  checkBls(seal, [charter.sealKey], statement);
  return [hash, statement];
}

function checkLogged(frame, chain) {
  const { chunk } = genesis.params;
  const pieces = range(Math.ceil(frame.length / chunk)).map((i) => frame.slice(i * chunk, (i + 1) * chunk));
  expect(chainOf(pieces)).toEqual(chain);
}

function checkHead() {
  same(note('network id', network), Buffer.from(frozen.network, 'hex'));
  for (const { name, transport, key, dealingKey, beaconKey, possession } of genesis.members.values()) {
    const member = note('member 0: m', digest('member', text(name), transport, key, dealingKey, beaconKey));
    checkBls(possession.key, [key], [...key, ...member], 'POP');
    const transcript = Tr0('dealing key possession', { member });
    note('member 0: dealing key challenge', checkSchnorr(possession.dealingKey, dealingKey, transcript));
    checkSchnorr(possession.beaconKey, beaconKey, transcript);
  }
  const keys = [charter.sealKey, charter.ballotKey, charter.holders].flat();
  checkCertificate(
    charter.certificate,
    note('network keys: statement', statementOf(Tr('network keys', { keys }))),
  );
  const [hash, statement] = checkSeal(head.header, head.seal);
  note('anchor: digest', hash);
  note('anchor: seal statement', statement);

  same(note('poll id', id), Buffer.from(frozen.counted.id, 'hex'));
  const { first, siblings } = head.path;
  const climb = (node, sibling, level) =>
    (first >> level) & 1 ? digest('state node', sibling, node) : digest('state node', node, sibling);
  const leaf = note('state leaf', digest('state leaf', bytes([5, ...id]), bytes(head.state)));
  expect(siblings).toHaveLength(Math.ceil(Math.log2(head.header.slots)));
  same(note('state root', siblings.reduce(climb, leaf)), head.header.root);

  const checkOrder = (name, signature, ...parts) => {
    const order = note(`order to ${name}: digest`, digest('order', ...parts));
    note(
      `order to ${name}: challenge`,
      checkSchnorr(signature, spec.organiser, Tr('organiser order', { order })),
    );
  };
  checkOrder('open', state.opened, [1], encode(layout.Spec, spec));
  for (const { order, closesAt } of state.extensions) checkOrder('extend', order, [5], id, u64(closesAt));
  if (state.ended) checkOrder('end', state.ended, [2], id);
  const drained = statementOf(Tr('poll drained', { poll: id, deadline: u64(state.closesAt) }));
  checkCertificate(state.closed.drained, note('poll drained: statement', drained));
}

/** Returns the round's value. */
function checkRound(frame) {
  const { headers, seal, shares } = decode(layout.Evidence, frame);
  const [{ height, commitment, parties }] = headers;
  expect(headers).toHaveLength(1);
  checkSeal(headers[0], seal);
  expect(shares.size).toBe(Math.floor((parties - 1) / 3) + 1);
  const [basis, values] = [lagrange([...shares.keys()]), [...shares.values()].map(scalar)];
  const a = range(shares.size).map((k) =>
    Fn.create(basis.reduce((all, it, i) => all + it[k] * values[i], 0n)),
  );
  const generator = (k) => pointOf(Tr('breeze generators', { power: u32(k) }), 'coefficient');
  same(sum(...a.map((it, k) => [it, note('round: G_0', generator(k))])), commitment);
  const secret = wire(note('round: a_0', a[0]));
  return { height, value: statementOf(Tr('beacon output', { round: u64(height), secret })) };
}

function checkRoll(chunks) {
  const voters = chunks.flatMap((frame) => decode(layout.Roll, frame));
  for (const { key, possession } of voters)
    note('key 0: possession challenge', checkSchnorr(possession, key, Tr('key possession')));
  expect(chainOf(chunks)).toEqual(state.roll);
  same(note('roll id', digest('roll', spec.organiser, note('roll: head', state.roll.head))), spec.roll);
  return voters.map(({ key }) => key);
}

function checkRingSignature(keys, ring, { contents: { J, T, sealed }, proof }) {
  const { commitments, f: sent, ...responses } = decode(layout.RingProof, proof);
  const [zA, zC, z, zx, zr] = Object.values(responses).map(scalar);
  const { lower, ...others } = commitments;
  const [C, A, B, C2, D, RC, RJ, RT] = Object.values(others).map(point);
  const U = (k) => pointOf(Tr0('compact ring generator', { index: u32(k) }), 'generator');
  const H = note('H = U_0', U(0));
  note('U_1', U(1));
  const [H1, H2] = ['H1', 'H2'].map((label) =>
    note(`ring 0: ${label}`, pointOf(Tr('compact ring bases', { instance: id, ring }), label)),
  );
  const signed = { instance: id, ring, message: bytes(sealed) };
  const c = note('ballot 0: c', scalarOf(Tr('compact ring slope', signed), 'c'));
  const shown = { tags: [...J, ...T], commitments: encode(layout.RingCommitments, commitments) };
  const e = scalarOf(Tr('compact ring signature', { ...signed, ...shown }), 'challenge');
  note('ballot 0: ring signature e', e);

  const bits = Math.max(1, Math.ceil(Math.log2(keys.length)));
  const bases = [...Array(bits >> 1).fill(4), ...Array(bits & 1).fill(2)];
  const f = bases.map((base) => sent.splice(0, base - 1).map(scalar));
  for (const digit of f) digit.unshift(digit.reduce((rest, it) => rest - it, e));
  expect([sent.length, lower.length]).toEqual([0, bases.length]);
  const p = f.reduce((all, digit) => all.flatMap((high) => digit.map((low) => high * low)), [1n]);
  const v = f.flat();

  same(sum([1n, RC], [e, C]), sum([zx, G], [zr, H]));
  same(sum([1n, RJ], [e, point(J)]), sum([zx, H1]));
  same(sum([1n, RT], [e, point(T)]), sum([zx, H2], [zx * c, G]));
  same(sum([1n, A], [e, B]), sum([zA, H], ...v.map((it, k) => [it, U(k + 1)])));
  same(sum([e, C2], [1n, D]), sum([zC, H], ...v.map((it, k) => [it * (e - it), U(k + 1)])));
  const onKeys = p.map((it, i) => [it, point(keys[i] ?? keys.at(-1))]);
  const onLower = lower.map((Gk, k) => [e ** BigInt(k), point(Gk)]);
  same(sum(...onKeys, ...onLower, [z, H]), sum([e ** BigInt(lower.length), C]));
  return 566 + 128 * Math.ceil(state.width / 30) + 32 * v.length;
}

/** Returns the row. */
function checkSealing({ J, sealed }) {
  const { parts, e } = decode(layout.Sealed, sealed);
  const twinBase = note('Ḡ', pointOf(Tr0('tdh2 generator'), 'generator'));
  const commit = (z, base, image) => wire(sum([scalar(z), base], [-scalar(e), point(image)]));
  const commitments = parts.flatMap(({ A, twin, z }) => [commit(z, G, A), commit(z, twinBase, twin)]);
  note('ballot 0: zG − eA', commitments[0]);
  const transcript = Tr('tdh2', {
    instance: id,
    tag: J,
    key: charter.ballotKey,
    row: [u32(parts.length), ...parts.flatMap(({ A, B, twin }) => [A, B, twin])].flat(),
    commitments: words(commitments),
  });
  same(note('ballot 0: sealing e', scalarOf(transcript, 'challenge')), e);
  return parts.map(({ A, B }) => ({ A, B }));
}

/** Returns the rows that count, and every ballot's code. */
function checkRing(keys, logged, ballots) {
  const ring = note('ring 0: digest', digest('ring', words(keys)));
  same(ring, logged.keys);
  const [rows, codes] = [new Map(), []];
  let listHead = ZEROS;
  for (const frame of ballots) {
    const ballot = decode(layout.Ballot, frame);
    const J = note('ballot 0: J', ballot.contents.J);
    const code = note('ballot 0: digest', digest('ballot', encode(layout.Contents, ballot.contents)));
    expect(frame).toHaveLength(checkRingSignature(keys, ring, ballot));
    const row = checkSealing(ballot.contents);
    if (!rows.has(hex(J))) rows.set(hex(J), row);
    listHead = note('ring 0: list after ballot 0', digest('ballot list', listHead, J, code));
    codes.push(hex(code));
  }
  same(note('ring 0: list.head', listHead), logged.list.head);
  same(note('ring 0: ballots.head', chainOf(ballots).head), logged.ballots.head);
  return { rows: [...rows.values()], codes };
}

const digestOfRows = (rows) => digest('rows', encode(layout.Rows, rows));

/** Returns the output. */
function checkShuffle(input, { relay, chain: logged }, frame) {
  checkLogged(frame, logged);
  const { output, permutation, commitments, chain, s1, s2, s3, columns } = decode(layout.Shuffle, frame);
  const generator = (i) => pointOf(Tr('shuffle generator', { index: u32(i) }), 'generator');
  const [H0, ...H] = range(input.length + 1).map(generator);
  note('shuffle: H_0', H0);
  const S = Tr('shuffle', {
    instance: id,
    shuffler: u16(relay),
    key: charter.ballotKey,
    input: note('shuffle 0: input digest', digestOfRows(input)),
    output: note('shuffle 0: output digest', digestOfRows(output)),
    permutation: words(permutation),
  });
  const u = input.map((_, j) => note('shuffle 0: u_1', scalarOf(S.with({ row: u32(j) }), 'u')));
  const x = scalarOf(S.with({ commitments: encode(layout.ShuffleCommitments, commitments) }), 'challenge');
  note('shuffle 0: x', x);

  const c = permutation.map(point);
  const links = [H0, ...commitments.chain.map((link) => point(link.c))];
  const tilde = chain.map((it) => scalar(it.tilde));
  const plus = (t, ...terms) => sum([1n, point(t)], [x, sum(...terms)]);
  same(sum([scalar(s1), G]), plus(commitments.t1, ...c.map((it) => [1n, it]), ...H.map((it) => [-1n, it])));
  same(sum([scalar(s2), G]), plus(commitments.t2, [1n, links.at(-1)], [-product(u), H0]));
  same(
    sum([scalar(s3), G], ...H.map((it, i) => [tilde[i], it])),
    plus(commitments.t3, ...c.map((it, j) => [u[j], it])),
  );
  for (const [i, { t }] of commitments.chain.entries())
    same(sum([scalar(chain[i].hat), G], [tilde[i], links[i]]), plus(t, [1n, links[i + 1]]));
  for (const [k, t4] of commitments.columns.entries())
    for (const [half, base] of Object.entries({ A: G, B: point(charter.ballotKey) })) {
      const column = (rows, factors) => rows.map((row, i) => [factors[i], point(row[k][half])]);
      same(sum(...column(output, tilde), [-scalar(columns[k]), base]), plus(t4[half], ...column(input, u)));
    }
  return output;
}

function checkOpening(rows, party, frame) {
  checkLogged(frame, tally.openings.get(party).pieces);
  const opening = decode(layout.Opening, frame);
  const { key, points, e, z } = opening;
  const O = Tr('partial opening', {
    instance: id,
    party: u16(party),
    key,
    rows: note('opening 0: rows digest', digestOfRows(rows)),
    points: note('opening 0: points digest', digest('points', words(points))),
  });
  const weights = points.map((_, l) => note('opening 0: ρ_0', scalarOf(O.with({ index: u32(l) }), 'weight')));
  const A = note('opening 0: A', sum(...rows.flat().map((cell, l) => [weights[l], point(cell.A)])));
  const D = note('opening 0: D', sum(...points.map((it, l) => [weights[l], point(it)])));
  const equations = [u32(2), key, 1, wire(note('G', G)), wire(D), 1, wire(A)].flat();
  expect(equations).toHaveLength(134);
  const commit = (base, image) => wire(sum([scalar(z), base], [scalar(e), image]));
  const commitments = words([commit(G, point(key)), commit(A, D)]);
  same(note('opening 0: e', scalarOf(O.with({ equations, commitments }), 'challenge')), e);
  return opening;
}

/** Returns the plaintexts' `ballots`. */
function checkDecryption(rows, claim, posts) {
  checkLogged(claim, tally.plaintexts.chain);
  const { openers, ballots } = decode(layout.Plaintexts, claim);
  expect([openers.length, posts.length]).toEqual([tally.enough, tally.enough]);
  const openings = openers.map((party, m) => checkOpening(rows, party, posts[m]));
  const lambdas = lagrange(openers).map(([atZero]) => note('opening 0: λ', atZero));
  const combine = (pick) => sum(...openings.map((opening, m) => [lambdas[m], point(pick(opening))]));
  same(
    combine(({ key }) => key),
    charter.ballotKey,
  );
  const open = (row, i) => {
    const pad = (k) => combine(({ points }) => points[i * row.length + k]);
    const joined = row.flatMap(({ B }, k) => wire(note('M_0', point(B).subtract(pad(k)))).slice(1, 31));
    expect(joined.slice(state.width).filter(Boolean)).toEqual([]);
    return [1, ...joined.slice(0, state.width)];
  };
  same(note('plaintexts: ballots', rows.flatMap(open)), ballots);
  return ballots;
}

test('the record’s own ids, signatures and proofs hold with the vectors on its page', () => {
  checkHead();
  const round = checkRound(frames.shift());
  expect(round.height).toBe(state.closed.height + 1n);
  note('seed for lots', digest('lots', id, note('round: value', round.value)));

  const keys = checkRoll(frames.splice(0, state.roll.length));
  const rings = state.rings.map((it) =>
    checkRing(keys.splice(0, it.size), it, frames.splice(0, it.list.length)),
  );
  expect(rings.flatMap(({ codes }) => codes)).toContain(frozen.counted.receipt);
  const input = rings.flatMap(({ rows }) => rows);
  const output = tally.shuffles.reduce((rows, logged) => checkShuffle(rows, logged, frames.shift()), input);
  const ballots = checkDecryption(output, frames.shift(), frames);
  const votes = (option) => ballots.filter((byte, at) => at % 2 === 1 && byte === option + 1).length;
  expect([0, 1, 2].map(votes)).toEqual(frozen.counted.totals);

  const page = read('../docs/spec/record.md').toString();
  const vectors = page.split('## Test vectors')[1].split('```')[1].trim().split('\n').filter(Boolean);
  expect(new Map(vectors.map((line) => line.split(/ {2,}/)))).toEqual(computed);
});

test('the round that the relays served has the value that the page gives it', () => {
  const published = Buffer.from(JSON.parse(read('fixtures/v1/round.json').toString()).proof, 'hex');
  // After the version byte comes the charter, as `bytes`.
  const { value } = checkRound([...published.subarray(5 + published.readUInt32LE(1))]);
  expect(hex(value)).toBe(frozen.round.randomness);
});
