/** A file that a command writes: checked before the work, and whole or absent after it. */
import { existsSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { badInput, fileTrouble } from './command.ts';

/** Throws now if the path cannot be written. Gives the function that writes it. */
export function reserveOutput(path: string, mode = 0o666): (contents: Blob) => Promise<void> {
  if (!path) throw badInput('the name of the file to write is empty');
  if (existsSync(path) && !statSync(path).isFile()) throw badInput(`cannot write ${path}: it is not a file`);
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}.part`;
  try {
    writeFileSync(draft, '', { flag: 'wx' });
    rmSync(draft);
  } catch (error) {
    throw badInput(`cannot write ${path}: ${fileTrouble(error, 'folder')}`);
  }
  return async (contents) => {
    try {
      await writeFile(draft, contents.stream(), { flag: 'wx', flush: true, mode });
      renameSync(draft, target);
    } catch (error) {
      rmSync(draft, { force: true });
      throw new Error(`cannot write ${path}: ${fileTrouble(error, 'folder')}`);
    }
  };
}
