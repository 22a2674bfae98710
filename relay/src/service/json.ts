/** The operator's JSON files. */
import {
  closeSync,
  fchmodSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { OstrakaError } from 'ostraka';
import { decodeText, messageOf } from 'ostraka/transport';
import { keepOwner } from './owner.ts';

const MAX_BYTES = 1 << 20;

/** A test, and what passes it, in words. */
export type Check = [(value: unknown) => boolean, string];
export type Checks<T> = { [Field in keyof T]-?: Check };

export const VERSION_1: Check = [(value) => value === 1, '1'];
export const TEXT: Check = [(value) => typeof value === 'string' && value !== '', 'text'];
export const HEX_32: Check = [
  (value) => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value),
  '64 hex digits',
];

export function optional([passes, expected]: Check): Check {
  return [(value) => value === undefined || passes(value), expected];
}

export function readText(path: string): string {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error('it is not a file');
    if (stats.size > MAX_BYTES) throw new Error(`it has more than ${MAX_BYTES} bytes`);
    return decodeText(readFileSync(path), MAX_BYTES);
  } catch (cause) {
    const isAbsent = (cause as NodeJS.ErrnoException).code === 'ENOENT';
    throw new OstrakaError(
      'invalid-input',
      `cannot read ${path}: ${isAbsent ? 'there is no such file' : messageOf(cause)}`,
    );
  }
}

/** Errors name the file and the field, and quote no value: it may be a key. */
export function readJson<T>(path: string, checks: Checks<T>): T {
  const text = readText(path);
  let value: Record<string, unknown>;
  try {
    value = { ...JSON.parse(text) };
  } catch (error) {
    const place = / \(line \d+ column \d+\)$/.exec(messageOf(error))?.[0] ?? '';
    throw new OstrakaError('invalid-input', `${path} is not valid JSON${place}`);
  }
  for (const [field, [passes, expected]] of Object.entries<Check>(checks)) {
    if (!passes(value[field]))
      throw new OstrakaError('invalid-input', `in ${path}, "${field}" must be ${expected}`);
  }
  const unknown = Object.keys(value).find((field) => !Object.hasOwn(checks, field));
  if (unknown !== undefined) {
    const known = Object.keys(checks).join(', ');
    throw new OstrakaError(
      'invalid-input',
      `${path} has the unknown field "${unknown.slice(0, 24)}"; its fields are ${known}`,
    );
  }
  return value as T;
}

export function writeJson(path: string, value: object, mode = 0o600): void {
  writeText(path, `${JSON.stringify(value, null, 2)}\n`, mode);
}

/** The file is whole or as it was, whenever the power fails. Whoever could read it still can. */
export function writeText(path: string, text: string, mode = 0o600): void {
  const [draft, old] = [`${path}.new`, statSync(path, { throwIfNoEntry: false })];
  // Whatever is there may be a link that leads elsewhere.
  rmSync(draft, { force: true });
  const file = openSync(draft, 'wx', mode);
  try {
    try {
      writeFileSync(file, text);
      if (old) fchmodSync(file, (old.mode & 0o644) | 0o600);
    } finally {
      closeSync(file);
    }
    keepOwner(draft, path);
    putInPlace(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

export function putInPlace(draft: string, path: string): void {
  flush(draft);
  renameSync(draft, path);
  if (process.platform !== 'win32') flush(dirname(path));
}

function flush(path: string): void {
  const file = openSync(path, 'r');
  try {
    fsyncSync(file);
  } finally {
    closeSync(file);
  }
}
