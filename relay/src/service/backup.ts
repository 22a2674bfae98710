/** A backup is one SQLite file: the relay's records at one moment, and the text of its three JSON files. */
import { chmodSync, constants, copyFileSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { OstrakaError } from 'ostraka';
import { fleetingTables } from 'ostraka/core';
import { messageOf } from 'ostraka/transport';
import { CONFIG_FILE, DATABASE_FILE, NETWORK_FILE, readConfig, readSettings } from './config.ts';
import { BACKUP_ID, lockDatabase, pragma, SCHEMA_VERSION } from './database.ts';
import { putInPlace, readText, writeText } from './json.ts';
import { KEYS_FILE, readKeys } from './keys.ts';
import { createPrivately } from './lock.ts';

const FILES = [KEYS_FILE, CONFIG_FILE, NETWORK_FILE];

/** The relay may be running. */
export function backUp(folder: string, target: string): void {
  const source = join(folder, DATABASE_FILE);
  const texts = [
    readText(join(folder, KEYS_FILE)),
    `${JSON.stringify({ ...readConfig(folder), network: NETWORK_FILE }, null, 2)}\n`,
    readText(resolve(folder, readSettings(folder).network)),
  ];
  if (!existsSync(source))
    throw new OstrakaError('invalid-input', `${folder} has no database yet; start its relay first`);
  if (existsSync(target))
    throw new OstrakaError('invalid-input', `${target} exists; give the backup a new name`);
  withDraft(target, `cannot back up to ${target}`, (draft) => {
    createPrivately(draft);
    using live = new DatabaseSync(source, { readOnly: true, timeout: 5_000 });
    live.prepare('VACUUM INTO ?').run(draft);
    using copy = openDraft(draft);
    copy.exec(
      `PRAGMA application_id = ${BACKUP_ID}; CREATE TABLE files (name TEXT PRIMARY KEY, text TEXT NOT NULL) STRICT`,
    );
    for (const table of fleetingTables()) {
      copy
        .prepare('DELETE FROM records WHERE key >= ? AND key < ?')
        .run(Uint8Array.of(table), Uint8Array.of(table + 1));
    }
    for (const [index, name] of FILES.entries())
      copy.prepare('INSERT INTO files VALUES (?, ?)').run(name, texts[index] ?? '');
  });
}

/**
 * Keeps the JSON files that the folder has, and returns the names of all that it wrote. Unless it is to
 * `voteAtOnce`, the relay will abstain until the others have decided every block that it may have voted on.
 */
export function restore(backup: string, folder: string, voteAtOnce: boolean): string[] {
  const [files, target] = [readBackup(backup), join(folder, DATABASE_FILE)];
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  using _lock = lockDatabase(target);
  const left = [target, `${target}-wal`].find((path) => existsSync(path));
  if (left)
    throw new OstrakaError('invalid-input', `${left} exists; move it away first, if it is lost or damaged`);
  const keys = join(folder, KEYS_FILE);
  if (existsSync(keys) && !files.get(KEYS_FILE)?.includes(readKeys(folder).signing)) {
    throw new OstrakaError('invalid-input', `${folder} holds another relay's keys`);
  }
  const missing = FILES.filter((name) => !existsSync(join(folder, name)));
  for (const name of missing) writeText(join(folder, name), files.get(name) ?? '');
  withDraft(target, `cannot restore to ${folder}`, (draft) => {
    copyFileSync(backup, draft, constants.COPYFILE_EXCL);
    chmodSync(draft, 0o600);
    using copy = openDraft(draft);
    copy.exec('DROP TABLE files; PRAGMA application_id = 0');
    copy.prepare('UPDATE owner SET restored_at = ?').run(voteAtOnce ? null : Date.now());
  });
  return [...missing, DATABASE_FILE];
}

function readBackup(path: string): Map<unknown, string> {
  try {
    if (!existsSync(path)) throw new Error('there is no such file');
    using db = new DatabaseSync(path, { readOnly: true });
    if (pragma(db, 'application_id') !== BACKUP_ID) throw new Error('`ostraka backup` did not make it');
    const version = pragma(db, 'user_version');
    if (version !== SCHEMA_VERSION)
      throw new Error(`it has version ${version}, and this release reads version ${SCHEMA_VERSION}`);
    const files = new Map(
      db
        .prepare('SELECT name, text FROM files')
        .all()
        .map((row) => [row.name, String(row.text)]),
    );
    if (pragma(db, 'integrity_check') !== 'ok' || !FILES.every((name) => files.has(name)))
      throw new Error('it is damaged');
    return files;
  } catch (cause) {
    throw new OstrakaError('invalid-input', `cannot restore ${path}: ${messageOf(cause)}`);
  }
}

/** With no journal, what is deleted is in no other file. */
function openDraft(path: string): DatabaseSync {
  const db = new DatabaseSync(path);
  db.exec('PRAGMA journal_mode = OFF; PRAGMA secure_delete = ON');
  return db;
}

/** The target is whole or absent. */
function withDraft(target: string, failure: string, make: (draft: string) => void): void {
  const draft = `${target}.${process.pid}.part`;
  try {
    make(draft);
    putInPlace(draft, target);
  } catch (cause) {
    rmSync(draft, { force: true });
    throw new Error(`${failure}: ${messageOf(cause)}`, { cause });
  }
}
