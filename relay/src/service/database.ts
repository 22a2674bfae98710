import { DatabaseSync, type StatementSync } from 'node:sqlite';
import { OstrakaError } from 'ostraka';
import type { Records } from 'ostraka/core';
import { messageOf } from 'ostraka/transport';
import { createPrivately, lockFile } from './lock.ts';
import { keepOwner } from './owner.ts';

export const SCHEMA_VERSION = 1;
/** SQLite's `application_id` of a backup, which a relay must not start from as it is. */
export const BACKUP_ID = 0x4f53_424b;

/** How long an erased secret may stay in the files, unless a backup is reading them. */
export const ERASE_MILLIS = 2_000;
const BUSY_MILLIS = 5_000;

const DAMAGED = 'Move it away and restore a backup';
/** By SQLite's result code. */
const REMEDIES: Record<number, string> = {
  10: 'The disk has failed or is full; start the relay again once it works',
  11: DAMAGED,
  13: 'Free some space and start the relay again',
  26: DAMAGED,
};

/** An error's message, with what the operator can do about it if it is SQLite's. */
export function explain(error: unknown): string {
  const remedy = REMEDIES[((error as { errcode?: number }).errcode ?? 0) & 0xff];
  return remedy ? `${messageOf(error)}. ${remedy}` : messageOf(error);
}

/** Keeps a second process from voting against the first. The lock's file also shows that there has been a database. */
export function lockDatabase(path: string): DatabaseSync {
  const lock = lockFile(`${path}-lock`);
  if (!lock) throw new OstrakaError('invalid-input', `cannot open ${path}: another relay is using it`);
  return lock;
}

/** The core's records in SQLite. Writes show at once, and are durable after {@link commit}. */
export class Database implements Records {
  /** When the records were last put back to an earlier state, or found to be lost. */
  readonly restoredAt: number | undefined;
  readonly #lock: DatabaseSync;
  readonly #db: DatabaseSync;
  readonly #get: StatementSync;
  readonly #scan: StatementSync;
  readonly #put: StatementSync;
  readonly #clear: StatementSync;
  /** Since when the files may hold what was replaced or cleared. A crash may have left some. */
  #staleSince: number | undefined = -Infinity;

  /** `owner` names the network and the relay. A file is only ever opened for the one that made it. */
  constructor(path: string, owner: string) {
    using opened = new DisposableStack();
    this.#lock = opened.use(lockDatabase(path));
    try {
      // It holds key shares and mix keys.
      if (createPrivately(path)) keepOwner(path, path);
      this.#db = opened.use(new DatabaseSync(path));
      this.restoredAt = this.#prepare(owner);
    } catch (cause) {
      throw new OstrakaError('damaged', `cannot open ${path}: ${explain(cause)}`);
    }
    opened.move();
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

  /** To be called regularly, also with nothing written, since it erases what is due. */
  commit(): void {
    if (this.#db.isTransaction) {
      this.#db.exec('COMMIT');
      this.#staleSince ??= performance.now();
    }
    if (this.#staleSince !== undefined && performance.now() >= this.#staleSince + ERASE_MILLIS) this.#erase();
  }

  /** Drops what is not committed. */
  close(): void {
    this.#db.close();
    this.#lock.close();
  }

  /** Overwrites the old pages in the database, and empties the write-ahead log. It does not wait for a reader. */
  #erase(): void {
    this.#db.exec('PRAGMA busy_timeout = 0');
    const isRead = this.#db.prepare('PRAGMA wal_checkpoint(TRUNCATE)').get()?.busy;
    this.#db.exec(`PRAGMA busy_timeout = ${BUSY_MILLIS}`);
    this.#staleSince = isRead ? performance.now() : undefined;
  }

  #begin(): void {
    if (!this.#db.isTransaction) this.#db.exec('BEGIN');
  }

  #prepare(owner: string): number | undefined {
    if (pragma(this.#db, 'application_id') === BACKUP_ID)
      throw new Error('it is a backup; give it to `ostraka restore`');
    this.#db.exec(`
      PRAGMA busy_timeout = ${BUSY_MILLIS}; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
      PRAGMA secure_delete = ON; BEGIN IMMEDIATE`);
    const version = pragma(this.#db, 'user_version');
    if (version === 0) {
      this.#db.exec(`
        CREATE TABLE owner (name TEXT NOT NULL, restored_at INTEGER) STRICT;
        CREATE TABLE records (key BLOB PRIMARY KEY, value BLOB NOT NULL) STRICT;
        PRAGMA user_version = ${SCHEMA_VERSION}`);
      const isLost = pragma(this.#lock, 'user_version') !== 0;
      this.#db.prepare('INSERT INTO owner VALUES (?, ?)').run(owner, isLost ? Date.now() : null);
    } else if (version !== SCHEMA_VERSION) {
      throw new Error(`it has version ${version}, and this release reads version ${SCHEMA_VERSION}`);
    }
    const row = this.#db.prepare('SELECT name, restored_at FROM owner').get();
    if (row?.name !== owner)
      throw new Error(
        'it belongs to another relay or another network, or keys.json or network.json is damaged',
      );
    this.#db.exec('COMMIT');
    this.#lock.exec('PRAGMA user_version = 1');
    return (row.restored_at ?? undefined) as number | undefined;
  }
}

export function pragma(db: DatabaseSync, name: string): unknown {
  return db.prepare(`PRAGMA ${name}`).get()?.[name];
}
