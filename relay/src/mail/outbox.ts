/** Which mails the server has taken, so that a run can stop anywhere. It holds only digests. */
import { createHash } from 'node:crypto';
import type { DatabaseSync } from 'node:sqlite';
import { messageOf } from 'ostraka/transport';
import { badInput } from '../commands/command.ts';
import { lockFile } from '../service/lock.ts';
import type { Mail } from './smtp.ts';

const VERSION = 1;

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
      database.exec(
        `CREATE TABLE IF NOT EXISTS sent (digest BLOB PRIMARY KEY); PRAGMA user_version = ${VERSION}`,
      );
    } catch (error) {
      throw badInput(`${path}: ${messageOf(error)}`);
    }
  }

  has(mail: Mail): boolean {
    return this.#database.prepare('SELECT 1 FROM sent WHERE digest = ?').get(digestOf(mail)) !== undefined;
  }

  add(mail: Mail): void {
    this.#database.prepare('INSERT OR IGNORE INTO sent VALUES (?)').run(digestOf(mail));
  }

  close(): void {
    this.#database.close();
  }
}
