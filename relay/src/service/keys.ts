/** A relay's secret keys, and the descriptor that makes them public. */

import { statSync } from 'node:fs';
import { join } from 'node:path';
import { generateKeyPairFromSeed } from '@libp2p/crypto/keys';
import type { Ed25519PrivateKey } from '@libp2p/interface';
import { OstrakaError } from 'ostraka';
import { describeRelay } from 'ostraka/core';
import { fromHex, randomHex, toHex } from 'ostraka/transport';
import * as v from 'valibot';
import { HEX_32, readJson, VERSION_1 } from './json.ts';

export const KEYS_FILE = 'keys.json';

/** Seeds, in hex. */
export interface RelayKeys {
  version: 1;
  signing: string;
  transport: string;
  /** For key generation alone. It opens the shares that other relays dealt to this one, so it is erased after. */
  dealing?: string;
}

export function newKeys(): Required<RelayKeys> {
  return { version: 1, signing: randomHex(32), transport: randomHex(32), dealing: randomHex(32) };
}

export function readKeys(folder: string): RelayKeys {
  const path = join(folder, KEYS_FILE);
  const keys = readJson<RelayKeys>(path, {
    version: VERSION_1,
    signing: HEX_32,
    transport: HEX_32,
    dealing: v.optional(HEX_32),
  });
  if (process.platform !== 'win32' && statSync(path).mode & 0o077) {
    throw new OstrakaError('invalid-input', `other users can read ${path}; run: chmod 600 ${path}`);
  }
  return keys;
}

export function transportKey(keys: RelayKeys): Promise<Ed25519PrivateKey> {
  return generateKeyPairFromSeed('Ed25519', fromHex(keys.transport));
}

/** The name and the public keys with their proofs, in hex. */
export async function memberOf(name: string, keys: Required<RelayKeys>): Promise<string> {
  return describeRelay(name, toHex((await transportKey(keys)).publicKey.raw), keys.signing, keys.dealing);
}
