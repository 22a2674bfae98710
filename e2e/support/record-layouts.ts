/** The layouts of docs/spec/record.md, for a Borsh library that Ostraka does not use. */
import { deserialize, type Schema, serialize } from 'borsh';
import { expect } from 'vitest';

export const struct = (fields: Record<string, Schema>) => ({ struct: fields });
export const list = (type: Schema): Schema => ({ array: { type } });
const fixed = (len: number): Schema => ({ array: { type: 'u8', len } });
const option = (type: Schema): Schema => ({ option: type });
const map = (value: Schema): Schema => ({ map: { key: 'u16', value } });
const all = (names: string, type: Schema) => Object.fromEntries(names.split(' ').map((name) => [name, type]));
const variants = (cases: Record<string, Record<string, Schema>>): Schema => ({
  enum: Object.entries(cases).map(([name, fields]) => struct({ [name]: struct(fields) })),
});

/** A `Digest`, a `Point` or a `Scalar`. */
export const Word = fixed(32);
export const Bytes = list('u8');
const [G1, G2, Time] = [fixed(48), fixed(96), 'u64'];
const Relays: Schema = { set: 'u16' };
export const Schnorr = struct(all('R s', Word));
const Certificate = struct({ signers: Relays, signature: G1 });
const Chain = struct({ length: 'u32', head: Word });

const Member = struct({
  name: 'string',
  transport: Word,
  key: G2,
  ...all('dealingKey beaconKey', Word),
  possession: struct({ key: G1, ...all('dealingKey beaconKey', Schnorr) }),
});
const Weights = map(struct({ stake: 'u32', shares: 'u16' }));
export const Committee = struct({ members: map(Member), weights: Weights });
const Genesis = struct({
  time: Time,
  params: struct({
    ...all('period tolerance timeout', Time),
    epochBlocks: 'u32',
    drain: Time,
    payload: 'u32',
    maxHops: 'u8',
    ...all('hopDelay packetInterval mixKeyLife', Time),
    chunk: 'u32',
  }),
  committee: Committee,
});
const Charter = struct({ sealKey: G2, ...all('ballotKey holders', Word), certificate: Certificate });
export const Header = struct({
  ...all('view height', 'u64'),
  term: 'u32',
  proposer: 'u16',
  parent: Word,
  time: Time,
  ...all('body root', Word),
  slots: 'u32',
  commitment: Word,
  dealers: Relays,
  parties: 'u16',
});
const Path = struct({ ...all('first last', 'u32'), siblings: list(Word) });

const options = list('string');
const KINDS = {
  yesNo: {},
  one: { options, seats: 'u16' },
  upTo: { options, ...all('max seats', 'u16') },
  ranked: { options, method: 'u8', seats: 'u16', ties: 'bool' },
  text: { maxBytes: 'u16' },
};
const Rule = struct({ needs: 'u8', ...all('p q', 'u16'), abstentions: 'u8' });
const Question = struct({
  prompt: 'string',
  kind: variants(KINDS),
  statements: list('string'),
  shuffle: 'bool',
  rule: option(Rule),
});
const Form = struct({
  ...all('title description', 'string'),
  questions: list(Question),
  quorum: option('u32'),
});
const Base = variants({ votes: {}, members: {}, given: all('heads weight', 'u32') });
const QuestionV2 = struct({
  ...Question.struct,
  kind: variants({
    ...KINDS,
    upTo: { ...KINDS.upTo, min: 'u16' },
    ranked: { ...KINDS.ranked, min: 'u16' },
    score: { options, method: 'u8', ...all('top seats', 'u16') },
    grades: { options, grades: list('string'), seats: 'u16' },
    yesNoEach: { options, seats: 'u16' },
  }),
  rule: option(struct({ ...Rule.struct, of: Base, by: 'u8' })),
  reopen: 'bool',
  longStatements: list('u16'),
});
const FormV2 = struct({
  ...Form.struct,
  questions: list(QuestionV2),
  weighted: 'bool',
  weightQuorum: option('u32'),
});
const Spec = struct({
  ...all('organiser roll', Word),
  nonce: fixed(16),
  form: Form,
  ringSize: 'u16',
  ...all('opensAt closesAt', Time),
  register: option(Word),
  isBrief: 'bool',
});
const Head = struct({
  genesis: Bytes,
  charter: Charter,
  header: Header,
  seal: G1,
  spec: Spec,
  state: Bytes,
  path: Path,
  warrants: list(
    struct({ charter: Bytes, header: Header, seal: G1, term: 'u32', tenure: Bytes, path: Path }),
  ),
});

const Post = struct({ pieces: Chain, attesters: Relays });
const Authored = struct({ relay: 'u16', chain: Chain });
const Progress = struct({
  ...all('term rows width traced', 'u32'),
  enough: 'u16',
  shuffles: list(Authored),
  mixed: 'u16',
  openings: map(Post),
  plaintexts: option(Authored),
  candidates: map(Post),
  first: 'u16',
  since: option(Time),
});
const PollState = struct({
  organiser: Word,
  sponsor: 'u16',
  opened: Schnorr,
  extensions: list(struct({ ...all('time closesAt', Time), order: Schnorr })),
  ...all('ended cancelled', option(Schnorr)),
  isBrief: 'bool',
  roll: Chain,
  width: 'u32',
  ...all('opensAt closesAt', Time),
  closed: option(struct({ height: 'u64', time: Time, term: 'u32', drained: Certificate, tally: Progress })),
  rings: list(
    struct({ firstKey: Word, size: 'u32', keys: Word, ...all('list ballots', Chain), voted: 'u32' }),
  ),
});

export const Evidence = struct({ headers: list(Header), seal: G1, shares: map(Word) });
const ProvenKey = struct({ key: Word, possession: Schnorr });
export const Roll = list(ProvenKey);
/** Version 1 has T in place of `device`. */
export const Contents = struct({ ...all('J device', Word), sealed: Bytes });
export const Body = struct({ poll: Word, ring: 'u16', contents: Contents, proof: Bytes });

function ringProof(lastPoints: string) {
  const RingCommitments = struct({ ...all('C A B C2 D', Word), lower: list(Word), ...all(lastPoints, Word) });
  const responses = { f: list(Word), ...all('zA zC z zx zr', Word) };
  return { RingCommitments, RingProof: struct({ commitments: RingCommitments, ...responses }) };
}

export const Plan = struct({
  serial: 'u32',
  committee: Committee,
  addresses: map(list('string')),
  patience: Time,
});
const Mandate = struct({ plan: Plan, approvals: map(struct({ until: Time, signature: Schnorr })) });
const Slot = struct({ ...ProvenKey.struct, maker: 'u8', vouch: option(Schnorr), weight: option('u32') });
export const Change = variants({
  add: { slots: list(Slot) },
  retire: { key: Word, replacement: option(Slot) },
});
const Board = struct({ officials: list(struct({ name: 'string', key: Word })), mustAgree: 'u8' });
export const Measure = variants({
  end: { poll: Word },
  extend: { poll: Word, closesAt: Time },
  cancel: { poll: Word },
  retire: { key: Word, replacement: option(Word), explanation: Word },
  removeOfficial: { key: Word },
  addWeight: { poll: Word, weight: 'u32' },
});
const Agreement = struct({ author: Word, serial: 'u32', expires: Time, signature: Schnorr, time: Time });
export const LoggedChange = variants({
  ordered: { time: Time, change: Change, order: Schnorr },
  retired: { time: Time, ...all('poll key J e z', Word), wasStruck: 'bool' },
  decided: { time: Time, measure: Measure, decidedAt: Time, agreements: list(Agreement) },
});
const SpecV2 = struct({
  ...Spec.struct,
  form: FormV2,
  statements: Chain,
  convener: 'string',
  door: option(Word),
  minimum: 'u32',
  remindsOnlyAbsent: 'bool',
  makers: struct({ usual: 'u8', others: { map: { key: 'u32', value: 'u8' } } }),
  mailer: option(struct({ key: Word, relay: 'u16', vouch: Schnorr })),
  pin: struct({ term: 'u32', committee: Word }),
  board: option(Board),
  weights: list('u32'),
});

/** What differs, by the version byte. */
export const VERSIONS = {
  1: { Genesis, Head, Spec, PollState, Ballot: Body, ...ringProof('RC RJ RT') },
  2: {
    Genesis: struct({ ...Genesis.struct, rules: 'u16' }),
    Head: struct({ ...Head.struct, spec: SpecV2, mandates: list(Mandate) }),
    Spec: SpecV2,
    PollState: struct({
      ...PollState.struct,
      openedIn: 'u64',
      door: option(Word),
      minimum: 'u32',
      piles: list('u16'),
      sums: option(struct({ ...all('cells lanes', 'u16'), bytes: 'u32' })),
      changes: Chain,
      counts: struct(all('added replaced removed struck pending', 'u32')),
      editions: list('u16'),
      outages: list(struct(all('from until', Time))),
      oversight: option(struct({ id: Word, board: Board })),
      certified: option(struct({ term: 'u32', certificate: Certificate })),
    }),
    Ballot: struct({ ...Body.struct, number: 'u8', edition: 'u16', door: option(Schnorr) }),
    ...ringProof('RC RJ'),
  },
};

export const Sealed = struct({ parts: list(struct(all('A B twin z', Word))), e: Word });

const Row = list(struct(all('A B', Word)));
export const Rows = list(Row);
export const ShuffleCommitments = struct({
  chain: list(struct(all('c t', Word))),
  ...all('t1 t2 t3', Word),
  columns: Row,
});
export const Shuffle = struct({
  output: Rows,
  permutation: list(Word),
  commitments: ShuffleCommitments,
  chain: list(struct(all('hat tilde', Word))),
  ...all('s1 s2 s3', Word),
  columns: list(Word),
});
export const Opening = struct({ key: Word, points: list(Word), ...all('e z', Word) });
export const Plaintexts = struct({ openers: list('u16'), ballots: Bytes, traced: list(Word) });

const Ciphertext = struct(all('A B', Word));
export const WeightedProof = struct({
  ...VERSIONS[2].RingProof.struct,
  RV: Ciphertext,
  ...all('zw zs', Word),
});
export const Slots = list(struct({ key: Word, weight: 'u32' }));
export const Layout = struct({
  cells: list(struct({ most: 'u16', hasHeads: 'bool' })),
  constraints: list(struct({ terms: list(struct(all('cell times', 'u16'))), allowed: list('u32') })),
});
export const Cells = struct({
  row: Row,
  bits: struct(all('A B C D', Word)),
  R: Ciphertext,
  f: list(Word),
  ...all('zA zC z', Word),
});
export const WeightedPlaintexts = struct({
  ...Plaintexts.struct,
  totals: struct({
    ...all('ballots weight', 'u32'),
    cells: list(struct({ weight: 'u32', heads: option('u32') })),
  }),
});

export const encode = (schema: Schema, value: unknown): number[] => [...serialize(schema, value)];

/** The library ignores trailing bytes, so the value is encoded again. */
export function decode(schema: Schema, bytes: number[]) {
  const value = deserialize(schema, Uint8Array.from(bytes));
  expect(encode(schema, value)).toEqual(bytes);
  return value;
}

export const decodeVersioned = (name: string, [version, ...bytes]: number[]) =>
  decode(VERSIONS[version][name], bytes);

export function framesOf(file: Buffer): number[][] {
  expect(file.toString('latin1', 0, 15)).toBe('ostraka record\n');
  const frames = [];
  for (let at = 15; at < file.length; at += 4 + file.readUInt32LE(at))
    frames.push([...file.subarray(at + 4, at + 4 + file.readUInt32LE(at))]);
  return frames;
}
