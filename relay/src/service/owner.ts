/** A relay runs as a user of its own, and its operator often runs commands as root. */
import { lchownSync, lstatSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Gives the new file `draft` to whoever must read it at `path`: the owner of the file there, or else of its folder.
 * Only root can do that, so anyone else is refused another user's file.
 */
export function keepOwner(draft: string, path: string): void {
  const [user, folder] = [process.geteuid?.(), statSync(dirname(path))];
  const old = statSync(path, { throwIfNoEntry: false });
  const owner = old && (old.uid !== 0 || folder.uid === 0) ? old : folder;
  if (user === 0) {
    const made = lstatSync(draft);
    if (made.uid !== owner.uid || made.gid !== owner.gid) lchownSync(draft, owner.uid, owner.gid);
  } else if (user !== undefined && old && old.uid !== 0 && old.uid !== lstatSync(draft).uid) {
    throw new Error('it belongs to another user; run this as that user, or as root');
  }
}
