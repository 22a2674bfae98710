/**
 * All that an organiser keeps, under a passphrase: the pages' backup, and the command's store.
 *
 * The file is the magic text, a version byte, a salt and a nonce; then JSON under AES-256-GCM, which also covers
 * that header. The key is from PBKDF2-SHA-256.
 */
import { OstrakaError } from './errors.ts';
import { type Plan, sizeOf } from './plans.ts';
import type { Roll } from './roll.ts';

export const MAX_ORGANISER_FILE = 256 << 20;
export const MIN_PASSPHRASE = 12;
const MAGIC = new TextEncoder().encode('ostraka organiser\n');
const VERSION = 1;
const ITERATIONS = 600_000;
const [SALT_BYTES, NONCE_BYTES] = [16, 12];
const HEADER_BYTES = MAGIC.length + 1 + SALT_BYTES + NONCE_BYTES;
/** The core reads a plan by recursion, and does not recover from running out of stack. */
const MAX_DEPTH = 16;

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
  /** A meeting's names by member number, which outlast its links. */
  names?: string[];
  /** Until the links are deleted. */
  roll?: Roll;
}

/** For a plan that has just been made. */
export function keptVote(roll: Roll): KeptVote {
  const { plan } = roll;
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

function kindOf(plan: Plan): KeptVote['kind'] {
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

const refusal = (cause: string): OstrakaError => new OstrakaError('invalid-input', cause);

export async function lockOrganiserFile(data: OrganiserData, passphrase: string): Promise<Blob> {
  if ([...passphrase.trim()].length < MIN_PASSPHRASE) {
    throw refusal(
      `a passphrase has at least ${MIN_PASSPHRASE} characters; four unrelated words make a good one`,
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
    throw refusal(`it would be over ${MAX_ORGANISER_FILE >> 20} MiB; delete the links of finished polls`);
  }
  return file;
}

export async function unlockOrganiserFile(file: Uint8Array, passphrase: string): Promise<OrganiserData> {
  if (
    !MAGIC.every((byte, at) => file[at] === byte) ||
    file.length < HEADER_BYTES ||
    file.length > MAX_ORGANISER_FILE
  ) {
    throw refusal('this is not an organiser’s backup');
  }
  if (file[MAGIC.length] !== VERSION) throw refusal('a newer Ostraka wrote this backup');
  const [header, body] = [
    new Uint8Array(file.subarray(0, HEADER_BYTES)),
    new Uint8Array(file.subarray(HEADER_BYTES)),
  ];
  const plain = await crypt('decrypt', header, passphrase, body).catch(() => {
    throw refusal('the passphrase is wrong, or the file is damaged');
  });
  try {
    const data: OrganiserData = JSON.parse(new TextDecoder().decode(plain));
    if (isWhole(data)) return data;
  } catch {
    // Reported below.
  }
  throw refusal('the backup opens, but does not hold an organiser’s data');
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

/** May throw, for a part that is not even of its kind. The core checks a plan's terms when it is used. */
function isWhole(data: OrganiserData): boolean {
  const { link, votes, draws } = data;
  return (
    !isDeeper(data, MAX_DEPTH) &&
    isText(link) &&
    URL.canParse(link) &&
    votes.every(isVote) &&
    draws.every(isDraw)
  );
}

function isVote({ kind, id, title, voters, createdAt, register = '', names = [], roll }: KeptVote): boolean {
  return (
    ['poll', 'meeting', 'register'].includes(kind) &&
    [id, title, register].every(isText) &&
    names.every(isText) &&
    Number.isSafeInteger(voters) &&
    isTime(createdAt) &&
    (!roll || (roll.plan.id === id && kindOf(roll.plan) === kind && isRoll(roll)))
  );
}

function isRoll({ plan, names, emails = [] }: Roll): boolean {
  const lists = [
    plan.secrets,
    names,
    emails,
    'changes' in plan ? plan.changes : [],
    'keys' in plan ? (plan.keys ?? []) : [],
  ];
  return (
    isText(plan.network) &&
    lists.every((list) => list.every(isText)) &&
    ('form' in plan || ('numbers' in plan ? plan.numbers.every(Number.isSafeInteger) : 'changes' in plan))
  );
}

function isDraw({ id, title, fragment, entrants, createdAt }: KeptDraw): boolean {
  return [id, title, fragment].every(isText) && Number.isSafeInteger(entrants) && isTime(createdAt);
}

function isText(value: unknown): boolean {
  return typeof value === 'string';
}

function isTime(value: number): boolean {
  return Number.isSafeInteger(value) && !Number.isNaN(new Date(value).getTime());
}

function isDeeper(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || !value) return false;
  return depth === 0 || Object.values(value).some((part) => isDeeper(part, depth - 1));
}
