import { closeSync, openSync } from 'node:fs';
import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { OstrakaError } from 'ostraka';
import type { Records } from 'ostraka/core';
import { messageOf } from 'ostraka/transport';

const SCHEMA_VERSION = 1;

/** The core's records in SQLite. Writes show at once, and are durable after {@link commit}. */
export class Database implements Records {
  readonly #db: DatabaseSync;
  readonly #get: StatementSync;
  readonly #scan: StatementSync;
  readonly #put: StatementSync;
  readonly #clear: StatementSync;

  /** `owner` names the network and the relay. A file is only ever opened for the one that made it. */
  constructor(path: string, owner: string) {
    try {
      // It holds mix keys.
      closeSync(openSync(path, 'a', 0o600));
      this.#db = new DatabaseSync(path);
      this.#prepare(owner);
    } catch (cause) {
      const locked = /locked/.test(messageOf(cause));
      throw new OstrakaError(
        'damaged',
        `cannot open ${path}: ${locked ? 'another relay is using it' : messageOf(cause)}`,
      );
    }
    this.#get = this.#db.prepare('SELECT value FROM records WHERE key = ?');
    this.#scan = this.#db.prepare(
      'SELECT key, value FROM records WHERE key >= ? AND key < ? ORDER BY key LIMIT ?',
    );
    this.#put = this.#db.prepare("INSERT OR REPLACE INTO records (key, value) VALUES (?, coalesce(?, x''))");
    this.#clear = this.#db.prepare('DELETE FROM records WHERE key >= ? AND key < ?');
  }

  get(key: Uint8Array): Uint8Array | undefined {
    return this.#get.get(key)?.value as Uint8Array | undefined;
  }

  scan(from: Uint8Array, to: Uint8Array, limit: number): [Uint8Array, Uint8Array][] {
    return this.#scan.all(from, to, limit).map((row) => [row.key as Uint8Array, row.value as Uint8Array]);
  }

  put(key: Uint8Array, value: Uint8Array): void {
    this.#begin();
    this.#put.run(key, value);
  }

  clear(from: Uint8Array, to: Uint8Array): void {
    this.#begin();
    this.#clear.run(from, to);
  }

  commit(): void {
    if (this.#db.isTransaction) this.#db.exec('COMMIT');
  }

  /** Drops what is not committed. */
  close(): void {
    this.#db.close();
  }

  #begin(): void {
    if (!this.#db.isTransaction) this.#db.exec('BEGIN');
  }

  #prepare(owner: string): void {
    // The exclusive lock keeps a second process from voting against the first.
    this.#db.exec(`
      PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
      PRAGMA secure_delete = ON; BEGIN IMMEDIATE`);
    const version = this.#db.prepare('PRAGMA user_version').get()?.user_version;
    if (version === 0) {
      this.#db.exec(`
        CREATE TABLE owner (name TEXT NOT NULL) STRICT;
        CREATE TABLE records (key BLOB PRIMARY KEY, value BLOB NOT NULL) STRICT;
        PRAGMA user_version = ${SCHEMA_VERSION}`);
      this.#db.prepare('INSERT INTO owner VALUES (?)').run(owner);
    } else if (version !== SCHEMA_VERSION) {
      throw new Error(`it has version ${version}, and this release reads version ${SCHEMA_VERSION}`);
    }
    if (this.#db.prepare('SELECT name FROM owner').get()?.name !== owner) {
      throw new Error('it belongs to another relay or another network');
    }
    this.#db.exec('COMMIT');
  }
}
