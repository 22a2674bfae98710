/** A relay's folder: `relay.json`, `keys.json` and `relay.sqlite`. */
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { OstrakaError } from 'ostraka';
import { type Directory, messageOf, parseDirectory } from 'ostraka/transport';

export const CONFIG_FILE = 'relay.json';
export const KEYS_FILE = 'keys.json';

export interface RelayConfig {
  version: 1;
  /** The path of `network.json`, from the relay's folder. */
  network: string;
  host: string;
  /** For libp2p over WebSockets. */
  port: number;
  httpPort: number;
  /** The public keys of the organisers that this relay admits. */
  organisers: string[];
}

/** Seeds, in hex. */
export interface RelayKeys {
  version: 1;
  signing: string;
  transport: string;
  /** For key generation alone. It opens the shares that other relays dealt to this one. */
  dealing: string;
}

export interface RelayHome {
  config: RelayConfig;
  keys: RelayKeys;
  directory: Directory;
  database: string;
}

type Checks<T> = { [Field in keyof T]: [(value: unknown) => boolean, string] };

export const VERSION_1: [(value: unknown) => boolean, string] = [(value) => value === 1, '1'];
export const HEX_32: typeof VERSION_1 = [
  (value) => typeof value === 'string' && /^[0-9a-f]{64}$/.test(value),
  '64 hex digits',
];
const TEXT: typeof VERSION_1 = [(value) => typeof value === 'string', 'text'];
const PORT: typeof VERSION_1 = [
  (value) => Number.isInteger(value) && Number(value) > 0 && Number(value) < 65_536,
  'a port',
];

function readText(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (cause) {
    throw new OstrakaError('invalid-input', `cannot read ${path}: ${messageOf(cause)}`);
  }
}

/** Errors name the file and the field, and quote neither: it may hold keys. */
export function readJson<T>(path: string, checks: Checks<T>): T {
  const text = readText(path);
  let value: Record<string, unknown> | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw new OstrakaError('invalid-input', `${path} is not valid JSON`);
  }
  for (const [field, [passes, expected]] of Object.entries<typeof VERSION_1>(checks)) {
    if (!passes(value?.[field]))
      throw new OstrakaError('invalid-input', `in ${path}, "${field}" must be ${expected}`);
  }
  return value as T;
}

export function readConfig(folder: string): RelayConfig {
  return readJson<RelayConfig>(join(folder, CONFIG_FILE), {
    version: VERSION_1,
    network: TEXT,
    host: TEXT,
    port: PORT,
    httpPort: PORT,
    organisers: [(value) => Array.isArray(value) && value.every(HEX_32[0]), 'a list of public keys'],
  });
}

export function readKeys(folder: string): RelayKeys {
  return readJson<RelayKeys>(join(folder, KEYS_FILE), {
    version: VERSION_1,
    signing: HEX_32,
    transport: HEX_32,
    dealing: HEX_32,
  });
}

export function readDirectory(path: string): Directory {
  return parseDirectory(readText(path));
}

export function readHome(folder: string): RelayHome {
  const config = readConfig(folder);
  const directory = readDirectory(resolve(folder, config.network));
  return { config, keys: readKeys(folder), directory, database: join(folder, 'relay.sqlite') };
}
