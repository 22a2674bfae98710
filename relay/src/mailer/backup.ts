/** A mailer's backup is one SQLite file: its database at one moment, and its key. */
import { chmodSync, constants, copyFileSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { messageOf } from 'ostraka/transport';
import { badInput } from '../commands/command.ts';
import { openDraft, withDraft } from '../service/backup.ts';
import { pragma } from '../service/database.ts';
import { createPrivately } from '../service/lock.ts';
import { keepOwner } from '../service/owner.ts';
import { BACKUP_ID, checkVersion, DATABASE_FILE, lockFolder } from './database.ts';
import { hasKey, type Identity, readIdentity, writeIdentity } from './key.ts';

/** The mailer may be running. Reminders under way are left out, since they show who has voted. */
export async function backUpMailer(dir: string, target: string): Promise<void> {
  const [{ network, secret }, source] = [readIdentity(dir), join(dir, DATABASE_FILE)];
  if (!existsSync(source)) throw badInput(`${dir} has no database yet; start its mailer first`);
  if (existsSync(target)) throw badInput(`${target} exists; give the backup a new name`);
  await withDraft(target, `cannot back up to ${target}`, (draft) => {
    createPrivately(draft);
    using live = new DatabaseSync(source, { readOnly: true, timeout: 30_000 });
    checkVersion(live);
    live.prepare('VACUUM INTO ?').run(draft);
    using copy = openDraft(draft);
    copy.exec(`
      DELETE FROM jobs WHERE kind = 'reminder'; PRAGMA application_id = ${BACKUP_ID};
      CREATE TABLE identity (network TEXT NOT NULL, secret TEXT NOT NULL) STRICT`);
    copy.prepare('INSERT INTO identity VALUES (?, ?)').run(network, secret);
  });
}

/** Reminders whose time has passed since the backup count as sent. Links that waited then go out again. */
export async function restoreMailer(backup: string, dir: string): Promise<void> {
  const [identity, target] = [identityIn(backup), join(dir, DATABASE_FILE)];
  mkdirSync(dir, { recursive: true, mode: 0o700 });
  using _lock = lockFolder(dir);
  const left = [target, `${target}-wal`].find((path) => existsSync(path));
  if (left) throw badInput(`${left} exists; move it away first, if it is lost or damaged`);
  if (!hasKey(dir)) writeIdentity(dir, identity);
  if (readIdentity(dir).secret !== identity.secret) throw badInput(`${dir} holds another mailer's key`);
  await withDraft(target, `cannot restore ${backup} to ${dir}`, (draft) => {
    copyFileSync(backup, draft, constants.COPYFILE_EXCL);
    chmodSync(draft, 0o600);
    using copy = openDraft(draft);
    copy.exec('DROP TABLE identity; PRAGMA application_id = 0');
    copy.prepare('UPDATE reminders SET isSent = 1 WHERE at <= ?').run(Date.now());
    keepOwner(draft, target);
  });
}

function identityIn(backup: string): Omit<Identity, 'key'> {
  try {
    if (!existsSync(backup)) throw new Error('there is no such file');
    using db = new DatabaseSync(backup, { readOnly: true });
    if (pragma(db, 'application_id') !== BACKUP_ID)
      throw new Error('`ostraka mailer backup` did not make it');
    checkVersion(db);
    const row = db.prepare('SELECT network, secret FROM identity').get();
    if (!row || pragma(db, 'integrity_check') !== 'ok') throw new Error('it is damaged');
    return { network: String(row.network), secret: String(row.secret) };
  } catch (cause) {
    throw badInput(`cannot restore ${backup}: ${messageOf(cause)}`);
  }
}
