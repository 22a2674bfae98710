/** Seeded changes to valid samples, as bytes and as JSON. */
import { createHash } from 'node:crypto';

export class Random {
  #state: number;

  constructor(seed: string) {
    this.#state = createHash('sha256').update(seed).digest().readInt32LE() || 1;
  }

  /** Marsaglia's xorshift. */
  below(limit: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return Math.floor(((this.#state >>> 0) / 2 ** 32) * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }
}

const TOKENS = [
  ...'"\'\\,;:|\t\r\n\0\x1a <>@#%&?/=[]{}-.0é\u200B\u2028\u202E\uFEFF😀',
  ...[
    '\r\n',
    '\n\n',
    '""',
    '..',
    '%00',
    '%ff',
    '%2e%2e/',
    '&#0;',
    '<!--',
    'null',
    '__proto__',
    '1e999',
    '-1',
  ],
  ...['4294967296', '9007199254740991', '9'.repeat(30)],
].map((token) => Buffer.from(token));
const EDGES = ['00', '7f', '80', 'ff', 'fffe', 'feff', '00000000', 'ffffff7f', 'ffffffff'].map((hex) =>
  Buffer.from(hex, 'hex'),
);

export function mutateBytes(random: Random, sample: Uint8Array | string): Buffer {
  let bytes = Buffer.from(sample);
  do {
    const at = random.below(bytes.length + 1);
    const span = 1 + random.below(random.pick([1, 4, 32, bytes.length]));
    const spliced = (cut: number, added: Uint8Array = Buffer.of()) =>
      Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + cut)]);
    const [token, edge, from] = [random.pick(TOKENS), random.pick(EDGES), random.below(bytes.length)];
    bytes = random.pick([
      () => spliced(1, Buffer.of(bytes[at] ^ (1 << random.below(8)))),
      () => spliced(1, Buffer.of(random.below(256))),
      () => spliced(edge.length, edge),
      () => spliced(token.length, token),
      () => spliced(0, token),
      () => spliced(0, Buffer.alloc(token.length * random.pick([2, 20, 300, 20_000]), token)),
      () => spliced(0, bytes.subarray(from, from + span)),
      () => spliced(span),
      () => bytes.subarray(0, at),
    ])();
  } while (random.below(2) === 0);
  return bytes;
}

/** As JSON text, since some of these have no other spelling. */
const ODD_VALUES = [
  ...[
    'null',
    'true',
    'false',
    '0',
    '-0',
    '1',
    '-1',
    '0.5',
    '65536',
    '4294967296',
    '9007199254740991',
    '1e999',
  ],
  ...['""', '" "', '"0"', '"ab"', '"\\ud800"', '"\\u0000"', '"constructor"', '"2030-02-30T24:00Z"'],
  ...['[]', '[[]]', '[null]', '[1]', '["a"]', '{}', '{"length":1}', '{"toString":1}', '{"__proto__":[]}'],
  `"${'a'.repeat(70_000)}"`,
  '['.repeat(20_000) + ']'.repeat(20_000),
];
const HOLE = '<hole>';

/** Mostly valid JSON with other parts than the sample's, and sometimes broken text. */
export function mutateJson(random: Random, sample: unknown): Buffer {
  if (random.below(5) === 0) return mutateBytes(random, JSON.stringify(sample, null, 2));
  const root = { value: structuredClone(sample) };
  do {
    const places = placesIn(root);
    if (places.length === 0) break;
    const [[parent, key], [other, otherKey]] = [random.pick(places), random.pick(places)];
    const old = parent[key];
    const value = random.pick([
      () => HOLE,
      () => HOLE,
      () => undefined,
      () => [old],
      () => structuredClone(other[otherKey]),
      () => mutateValue(random, old),
      () => mutateValue(random, old),
    ])();
    if (value === undefined && Array.isArray(parent)) parent.splice(Number(key), 1);
    else parent[random.below(10) === 0 && !Array.isArray(parent) ? otherKey : key] = value;
  } while (random.below(3) === 0);
  return Buffer.from(
    (JSON.stringify(root.value) ?? '').replaceAll(`"${HOLE}"`, () => random.pick(ODD_VALUES)),
  );
}

function placesIn(value: unknown): [Record<string, unknown>, string][] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) => [[value, key], ...placesIn(child)]);
}

/** Keeps the type, and hex stays hex, so that the change gets past the first check. */
function mutateValue(random: Random, value: unknown): unknown {
  if (typeof value === 'number') return random.pick([value + 1, value - 1, -value, value * 65_536]);
  if (Array.isArray(value)) return [...value, ...structuredClone(value)];
  if (typeof value !== 'string') return HOLE;
  const encoding = /^([0-9a-f]{2})+$/.test(value) && random.below(4) > 0 ? 'hex' : 'utf8';
  return mutateBytes(random, Buffer.from(value, encoding)).toString(encoding);
}

/** Changes a link's text, or the bytes that its end stands for. */
export function mutateLink(random: Random, link: string): Buffer {
  if (random.below(2) === 0) return mutateBytes(random, link);
  const mutated = (text: string) => mutateBytes(random, Buffer.from(text, 'base64url')).toString('base64url');
  return Buffer.from(link.trim().replace(/[\w-]+$/, mutated));
}
