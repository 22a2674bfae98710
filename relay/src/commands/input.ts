import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { badInput, fileTrouble } from './command.ts';

/** Reads up to one byte past the limit, so that `parse` can refuse it. Errors come under the file's path. */
export async function readInput<T>(
  path: string,
  limit: number,
  parse: (bytes: Buffer) => T | Promise<T>,
): Promise<T> {
  try {
    return await parse(await buffer(createReadStream(path, { end: limit })));
  } catch (error) {
    throw badInput(`${path}: ${fileTrouble(error, 'file')}`);
  }
}
