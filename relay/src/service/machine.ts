/** Starts the core's machine on a relay's database. That checks the state, the keys and the shares. */
import { peerIdFromPrivateKey } from '@libp2p/peer-id';
import { OstrakaError } from 'ostraka';
import { type NetworkView, RelayMachine, storedNumber } from 'ostraka/core';
import { toHex } from 'ostraka/transport';
import { Database, explain } from './database.ts';
import { type RelayKeys, transportKey } from './keys.ts';

export interface OpenRecords {
  database: Database;
  /** The relay's public transport key, in hex. */
  transport: string;
  /** Its number, if the records or the genesis give it one. */
  number: number | undefined;
  start(number: number, history?: number): RelayMachine;
}

/** `remedy` follows the message of any damage that the core finds. */
export async function openRecords(
  path: string,
  view: NetworkView,
  keys: RelayKeys,
  remedy: string,
): Promise<OpenRecords> {
  const key = await transportKey(keys);
  const database = new Database(path, `${view.info().id}/${peerIdFromPrivateKey(key)}`);
  const reading = <T>(read: () => T): T => {
    try {
      return read();
    } catch (cause) {
      database.close();
      const isDamage = cause instanceof OstrakaError && cause.code === 'damaged';
      throw isDamage ? new OstrakaError('damaged', `${cause.message}. ${remedy}`) : failureOf(path, cause);
    }
  };
  const [transport, { signing, dealing }] = [toHex(key.publicKey.raw), keys];
  return {
    database,
    transport,
    number: reading(() => storedNumber(view, database, transport)),
    start(id, history): RelayMachine {
      const settings = { id, signing, dealing, restoredAt: database.restoredAt, history };
      return reading(() => new RelayMachine(view, settings, database, Date.now()));
    },
  };
}

/** Names the file and the remedy, if the error is SQLite's. */
export function failureOf(path: string, cause: unknown): unknown {
  return cause instanceof Error && 'errcode' in cause
    ? new OstrakaError('damaged', `cannot use ${path}: ${explain(cause)}`)
    : cause;
}
