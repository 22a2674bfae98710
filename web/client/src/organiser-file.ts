/**
 * All that an organiser keeps, under a passphrase: the pages' backup, and the command's store.
 *
 * The file is the magic text, a version byte, a salt and a nonce; then JSON under AES-256-GCM, which also covers
 * that header. The key is from PBKDF2-SHA-256.
 */
import * as v from 'valibot';
import type { Form } from './core.ts';
import { invalidInput } from './errors.ts';
import { isTooDeep } from './json.ts';
import { type Letter, MAIL_LANGUAGES } from './mailer-protocol.ts';
import type { MeetingPlan, MeetingSettings } from './meeting/orders.ts';
import { sizeOf } from './plans.ts';
import type { Roll } from './roll.ts';

export const MAX_ORGANISER_FILE = 256 << 20;
export const MIN_PASSPHRASE = 12;
const MAGIC = new TextEncoder().encode('ostraka organiser\n');
const VERSION = 1;
const ITERATIONS = 600_000;
const [SALT_BYTES, NONCE_BYTES] = [16, 12];
const HEADER_BYTES = MAGIC.length + 1 + SALT_BYTES + NONCE_BYTES;

export interface KeptVote {
  kind: 'poll' | 'meeting' | 'register';
  id: string;
  title: string;
  voters: number;
  createdAt: number;
  /** Whether the log has shown it. */
  opened: boolean;
  /** The id of a poll's register. */
  register?: string;
  /** Whether a register was made for the rounds of one election, and is shown only as their list. */
  isForRounds?: boolean;
  /** The id of the round before a run-off. */
  runoffOf?: string;
  /** A meeting's names by member number, which outlast its links. */
  names?: string[];
  /** Who the organiser said they are. */
  convener?: string;
  /** What the organiser adds to the mailer's mails. */
  letter?: Letter;
  /** What the weights in its list were multiplied by. Those of members who join later need the same. */
  weightFactor?: number;
  /** Of a meeting of a `register`. A room that stands alone has a `roll` instead. */
  meeting?: KeptMeeting;
  /** Until the links are deleted. */
  roll?: Roll;
}

/** What only the organiser has of a meeting. */
export interface KeptMeeting {
  plan: MeetingPlan;
  settings: MeetingSettings;
  /** The motions and elections that were prepared, in order. */
  agenda: Form[];
  /** Of those whom its log names, by key. They outlast a change to the register. */
  names: Record<string, string>;
}

/** For a plan that has just been made. */
export function keptVote(roll: Roll): KeptVote {
  const { plan } = roll;
  if (roll.weights && kindOf(plan) !== 'register' && !('form' in plan && plan.form.weighted))
    throw invalidInput('these members have weights, and this plan would give each one vote');
  const register = 'form' in plan && plan.register;
  const names =
    'numbers' in plan && roll.names.map((_, number) => roll.names[plan.numbers.indexOf(number)] ?? '');
  return {
    ...(names && { names }),
    kind: kindOf(plan),
    id: plan.id,
    title: 'form' in plan ? plan.form.title : plan.title,
    voters: sizeOf(plan),
    createdAt: Date.now(),
    opened: false,
    ...(register && { register }),
    roll,
  };
}

function kindOf(plan: object): KeptVote['kind'] {
  return 'form' in plan ? 'poll' : 'numbers' in plan ? 'meeting' : 'register';
}

export interface KeptDraw {
  id: string;
  title: string;
  entrants: number;
  createdAt: number;
  /** Of its link, with the names. */
  fragment: string;
}

export interface OrganiserData {
  /** The whole organiser link. */
  link: string;
  votes: KeptVote[];
  draws: KeptDraw[];
}

const TEXTS = v.array(v.string());
const INTEGER = v.pipe(v.number(), v.safeInteger());
const TIME = v.pipe(
  INTEGER,
  v.check((time) => !Number.isNaN(new Date(time).getTime())),
);

const WEIGHT = v.pipe(INTEGER, v.minValue(1));
const WEIGHTS = v.optional(v.array(WEIGHT));
const ENTRANTS = v.array(
  v.object({
    id: v.string(),
    name: v.string(),
    email: v.string(),
    secret: v.string(),
    key: v.optional(v.string()),
    weight: v.optional(WEIGHT),
  }),
);
const WAITING = v.object({
  leaver: v.object({ key: v.string(), secret: v.string() }),
  entrants: ENTRANTS,
  request: v.optional(v.string()),
  lapsesAt: v.optional(TIME),
});
const PENDING = v.object({
  entrants: ENTRANTS,
  leaver: v.optional(v.object({ at: INTEGER, key: v.string(), secret: v.string() })),
  polls: v.optional(TEXTS),
  refusals: v.optional(v.array(v.object({ poll: v.string(), title: v.string(), cause: v.string() }))),
});
const VOUCHING = v.optional(v.object({ key: v.string(), relay: INTEGER, vouch: v.string() }));

/** The core checks a plan's terms when it is used. */
const PLAN = v.pipe(
  v.object({
    id: v.string(),
    network: v.string(),
    secrets: TEXTS,
    keys: v.nullish(TEXTS),
    weights: WEIGHTS,
    form: v.optional(v.unknown()),
    numbers: v.optional(v.array(INTEGER)),
    changes: v.optional(TEXTS),
    revisions: v.optional(TEXTS),
    makers: v.optional(v.array(v.picklist(['organiser', 'mailer', 'device']))),
    doorSecret: v.optional(v.string()),
    mailer: VOUCHING,
    safeguards: v.optional(v.object({ mailer: VOUCHING })),
    pending: v.optional(PENDING),
    waiting: v.optional(v.array(WAITING)),
  }),
  v.check((plan) => 'form' in plan || 'numbers' in plan || 'changes' in plan),
);

const LETTER = v.object({
  language: v.picklist(MAIL_LANGUAGES),
  contact: v.string(),
  note: v.optional(v.string()),
  timeZone: v.optional(v.string()),
});

const QUORUM = v.optional(v.union([v.string(), INTEGER]));
const MEETING = v.object({
  plan: v.object({
    id: v.string(),
    network: v.string(),
    register: v.string(),
    title: v.string(),
    nonce: v.string(),
    convener: v.string(),
    doorSecret: v.optional(v.string()),
  }),
  settings: v.object({
    quorum: QUORUM,
    weightQuorum: QUORUM,
    maxProxies: v.optional(INTEGER),
    proxiesCount: v.optional(v.boolean()),
    place: v.optional(v.string()),
    chair: v.optional(v.string()),
  }),
  agenda: v.array(
    v.object({
      title: v.string(),
      questions: v.array(v.object({ prompt: v.string(), kind: v.object({ type: v.string() }) })),
    }),
  ),
  names: v.record(v.string(), v.string()),
});
const VOTE = v.pipe(
  v.object({
    kind: v.picklist(['poll', 'meeting', 'register']),
    id: v.string(),
    title: v.string(),
    voters: INTEGER,
    createdAt: TIME,
    register: v.optional(v.string()),
    isForRounds: v.optional(v.boolean()),
    runoffOf: v.optional(v.string()),
    names: v.optional(TEXTS),
    meeting: v.optional(MEETING),
    convener: v.optional(v.string()),
    letter: v.optional(LETTER),
    weightFactor: v.optional(v.pipe(v.number(), v.gtValue(0))),
    roll: v.nullish(v.object({ plan: PLAN, names: TEXTS, emails: v.optional(TEXTS), weights: WEIGHTS })),
  }),
  v.check(({ roll }) => !roll?.weights || roll.weights.length === roll.names.length),
  v.check(({ kind, id, roll }) => !roll || (roll.plan.id === id && kindOf(roll.plan) === kind)),
);

const DRAW = v.object({
  id: v.string(),
  title: v.string(),
  entrants: INTEGER,
  createdAt: TIME,
  fragment: v.string(),
});

const DATA = v.object({
  link: v.pipe(
    v.string(),
    v.check((link) => URL.canParse(link)),
  ),
  votes: v.array(VOTE),
  draws: v.array(DRAW),
});

export async function lockOrganiserFile(data: OrganiserData, passphrase: string): Promise<Blob> {
  if ([...passphrase.trim()].length < MIN_PASSPHRASE) {
    throw invalidInput(
      `a passphrase has at least ${MIN_PASSPHRASE} characters; four unrelated words make a good one`,
      { type: 'short-passphrase', least: MIN_PASSPHRASE },
    );
  }
  const header = Uint8Array.of(
    ...MAGIC,
    VERSION,
    ...crypto.getRandomValues(new Uint8Array(SALT_BYTES + NONCE_BYTES)),
  );
  const plain = new TextEncoder().encode(JSON.stringify(data));
  const file = new Blob([header, await crypt('encrypt', header, passphrase, plain)]);
  if (file.size > MAX_ORGANISER_FILE) {
    throw invalidInput(
      `it would be over ${MAX_ORGANISER_FILE >> 20} MiB; delete the links of finished polls`,
    );
  }
  return file;
}

export async function unlockOrganiserFile(file: Uint8Array, passphrase: string): Promise<OrganiserData> {
  if (
    !MAGIC.every((byte, at) => file[at] === byte) ||
    file.length < HEADER_BYTES ||
    file.length > MAX_ORGANISER_FILE
  ) {
    throw invalidInput('this is not an organiser’s backup', { type: 'not-a-backup' });
  }
  if (file[MAGIC.length] !== VERSION)
    throw invalidInput('a newer Ostraka wrote this backup', { type: 'newer-backup' });
  const [header, body] = [
    new Uint8Array(file.subarray(0, HEADER_BYTES)),
    new Uint8Array(file.subarray(HEADER_BYTES)),
  ];
  const plain = await crypt('decrypt', header, passphrase, body).catch(() => {
    throw invalidInput('the passphrase is wrong, or the file is damaged', { type: 'wrong-passphrase' });
  });
  try {
    const data: OrganiserData = JSON.parse(new TextDecoder().decode(plain));
    if (!isTooDeep(data) && v.is(DATA, data)) return data;
  } catch {
    // Reported below.
  }
  throw invalidInput('the backup opens, but does not hold an organiser’s data');
}

async function crypt(
  way: 'encrypt' | 'decrypt',
  header: Uint8Array<ArrayBuffer>,
  passphrase: string,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<ArrayBuffer> {
  const [salt, iv] = [header.subarray(MAGIC.length + 1, -NONCE_BYTES), header.subarray(-NONCE_BYTES)];
  // Keyboards differ in how they compose accents, and phones add a space.
  const words = new TextEncoder().encode(passphrase.normalize('NFKC').trim());
  const key = await crypto.subtle.deriveKey(
    { name: 'PBKDF2', hash: 'SHA-256', salt, iterations: ITERATIONS },
    await crypto.subtle.importKey('raw', words, 'PBKDF2', false, ['deriveKey']),
    { name: 'AES-GCM', length: 256 },
    false,
    [way],
  );
  return crypto.subtle[way]({ name: 'AES-GCM', iv, additionalData: header }, key, bytes);
}
