/** What became of each mail, so that a run can stop anywhere. It holds digests, and no address or link. */
import { createHash } from 'node:crypto';
import type { DatabaseSync } from 'node:sqlite';
import { messageOf } from 'ostraka/transport';
import { badInput } from '../commands/command.ts';
import { lockFile } from '../service/lock.ts';
import type { Mail } from './smtp.ts';

const VERSION = 1;

/**
 * - `sent`: the server took it.
 * - `unconfirmed`: the server got some or all of it, and gave no answer.
 * - `refused`: the address takes no mail.
 * - `deferred`: the server did not take it, and may later.
 */
export type Fate = 'sent' | 'unconfirmed' | 'refused' | 'deferred';

const digestOf = ({ to, subject, text }: Mail): Buffer =>
  createHash('sha256')
    .update(JSON.stringify([to.address.toLowerCase(), subject, text]))
    .digest();

export class Outbox {
  readonly #database: DatabaseSync;

  constructor(path: string) {
    try {
      const database = lockFile(path);
      if (!database) throw new Error('another run is sending this list');
      this.#database = database;
      const version = database.prepare('PRAGMA user_version').get()?.user_version;
      if (version !== 0 && version !== VERSION) throw new Error('a newer Ostraka wrote it');
      if (database.prepare('PRAGMA quick_check(1)').get()?.quick_check !== 'ok')
        throw new Error('it is damaged');
      database.exec(`
        CREATE TABLE IF NOT EXISTS sent (digest BLOB PRIMARY KEY);
        CREATE TABLE IF NOT EXISTS tried (turn INTEGER PRIMARY KEY AUTOINCREMENT, digest BLOB UNIQUE, fate TEXT NOT NULL);
        PRAGMA user_version = ${VERSION}`);
    } catch (error) {
      throw badInput(`${path}: ${messageOf(error)}`);
    }
  }

  /** `turn` grows with each try of any mail. A mail that was never tried has no fate, and turn 0. */
  find(mail: Mail): { fate: Fate | undefined; turn: number } {
    const digest = digestOf(mail);
    if (this.#database.prepare('SELECT 1 FROM sent WHERE digest = ?').get(digest))
      return { fate: 'sent', turn: 0 };
    const row = this.#database.prepare('SELECT fate, turn FROM tried WHERE digest = ?').get(digest);
    return { fate: row?.fate as Fate | undefined, turn: Number(row?.turn ?? 0) };
  }

  /** Durable when it returns. A mail that was once sent stays so. */
  record(mail: Mail, fate: Fate): void {
    const digest = digestOf(mail);
    if (fate === 'sent') this.#database.prepare('INSERT OR IGNORE INTO sent VALUES (?)').run(digest);
    else
      this.#database.prepare('INSERT OR REPLACE INTO tried (digest, fate) VALUES (?, ?)').run(digest, fate);
  }

  close(): void {
    this.#database.close();
  }
}
