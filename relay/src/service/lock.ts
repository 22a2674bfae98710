import { closeSync, openSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { keepOwner } from './owner.ts';

/** SQLite's lock on a file, which the system releases however the process ends. Nothing if another holds it. */
export function lockFile(path: string): DatabaseSync | undefined {
  if (createPrivately(path)) keepOwner(path, path);
  const lock = new DatabaseSync(path);
  try {
    lock.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT');
    return lock;
  } catch (error) {
    lock.close();
    if (error instanceof Error && /locked/.test(error.message)) return undefined;
    throw error;
  }
}

/** Says whether it made the file. It leaves one that exists unopened, since closing it would drop this process's locks on it. */
export function createPrivately(path: string): boolean {
  try {
    closeSync(openSync(path, 'wx', 0o600));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    return false;
  }
}
