/** A relay's place in the committee: finding it, and keeping the folder and the operator abreast of it. */
import { join, resolve } from 'node:path';
import { connect, isTransient } from 'ostraka';
import type { PeerInfo, RelayInfo, RelayStatus } from 'ostraka/core';
import { messageOf, sleep } from 'ostraka/transport';
import { type RelayHome, readDirectory } from './config.ts';
import type { Engine } from './engine.ts';
import { writeJson } from './json.ts';
import { KEYS_FILE } from './keys.ts';
import { log } from './log.ts';

const ROLES: Record<RelayStatus['role'], string> = {
  candidate: 'following the log; not in the committee',
  member: 'in the committee',
  leaving: 'left the committee; keep it running a little longer',
  retired: 'retired; it can be stopped, and its folder and backups destroyed',
};

/** A committee that this relay's own log may not have reached. */
export interface Introduction {
  term: number;
  relays: RelayInfo[];
}

/** Waits until a quorum has approved a change with this relay in it. Nothing, if the signal aborts first. */
export async function awaitAdmission(
  { directory }: RelayHome,
  network: string,
  transport: string,
  signal: AbortSignal,
): Promise<(Introduction & { id: number }) | undefined> {
  log('info', 'waiting for the operators to add this relay with `ostraka change`', { network });
  const client = await connect({ from: directory, network });
  try {
    for (let trouble = ''; !signal.aborted; await sleep(client.period, signal)) {
      try {
        const id = await client.federation.numberOf(transport);
        if (id !== undefined)
          return { id, term: (await client.federation.status()).term, relays: client.relays };
      } catch (error) {
        if (!isTransient(error)) throw error;
        if (trouble !== messageOf(error)) log('warn', 'cannot read the log', { cause: messageOf(error) });
        trouble = messageOf(error);
      }
    }
    return undefined;
  } finally {
    await client.close();
  }
}

export class Membership {
  readonly #folder: string;
  readonly #home: RelayHome;
  readonly #engine: Engine;
  readonly #introduction: Introduction;
  #role: RelayStatus['role'] | undefined;
  #savedTerm: number;

  /** `savedTerm` is that of the folder's `network.json`. */
  constructor(
    folder: string,
    home: RelayHome,
    engine: Engine,
    introduction: Introduction,
    savedTerm: number,
  ) {
    this.#folder = folder;
    this.#home = home;
    this.#engine = engine;
    this.#introduction = introduction;
    this.#savedTerm = savedTerm;
  }

  /** The core's peers, and those that it needs to catch up from. */
  widen(peers: PeerInfo[], me: number): PeerInfo[] {
    const { term, relays } = this.#introduction;
    return [...(term > this.#engine.status().term ? relays : []), ...peers].filter(({ id }) => id !== me);
  }

  /** To be called when all is committed. */
  review(): void {
    const { role, term, founded } = this.#engine.status();
    const { config, keys, directory } = this.#home;
    if (role !== this.#role) log('info', ROLES[role], { term });
    this.#role = role;
    if (founded && keys.dealing) {
      delete keys.dealing;
      this.#save('erase "dealing" from', join(this.#folder, KEYS_FILE), (path) => writeJson(path, keys));
    }
    const committee = term > this.#savedTerm ? this.#engine.warrant() : undefined;
    if (committee) {
      [this.#savedTerm, directory.committee] = [term, committee];
      this.#save('put the new committee in', resolve(this.#folder, config.network), (path) =>
        writeJson(path, { ...readDirectory(path), committee }, 0o644),
      );
    }
  }

  /** The relay runs as well without. */
  #save(purpose: string, path: string, write: (path: string) => void): void {
    try {
      write(path);
    } catch (error) {
      log('warn', `cannot ${purpose} ${path}`, { cause: messageOf(error) });
    }
  }
}
