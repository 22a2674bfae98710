/** The mailer's own signing key, which is for one network. */
import { existsSync, mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { load, publicKey } from 'ostraka/core';
import { randomHex } from 'ostraka/transport';
import { badInput } from '../commands/command.ts';
import { HEX_32, readJson, VERSION_1, writeJson } from '../service/json.ts';

export const KEY_FILE = 'mailer-key.json';

interface KeyFile {
  version: 1;
  network: string;
  secret: string;
}

export interface Identity {
  network: string;
  secret: string;
  key: string;
}

export function hasKey(dir: string): boolean {
  return existsSync(join(dir, KEY_FILE));
}

/** The core must be loaded. */
export function readIdentity(dir: string): Identity {
  const path = join(dir, KEY_FILE);
  const { network, secret } = readJson<KeyFile>(path, {
    version: VERSION_1,
    network: HEX_32,
    secret: HEX_32,
  });
  if (process.platform !== 'win32' && statSync(path).mode & 0o077)
    throw badInput(`other users can read ${path}; run: chmod 600 ${path}`);
  return { network, secret, key: publicKey(network, secret) };
}

export function writeIdentity(dir: string, { network, secret }: Omit<Identity, 'key'>): void {
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  writeJson(join(dir, KEY_FILE), { version: 1, network, secret } satisfies KeyFile);
}

/** The public key for a relay to admit. It makes the secret if there is none. */
export async function mailerKey(dir: string, network: string): Promise<string> {
  await load();
  if (!hasKey(dir)) writeIdentity(dir, { network, secret: randomHex(32) });
  const identity = readIdentity(dir);
  if (identity.network !== network) throw badInput(`${dir} holds the mailer of another network`);
  return identity.key;
}
