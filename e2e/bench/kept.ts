/** Inputs of benchmarks that take minutes to make, and so are kept between runs. */
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { CACHE } from '../../scripts/shell.mjs';

export const TARGET: string = process.env.CARGO_TARGET_DIR || join(CACHE, 'target');

/** The path of a file or folder, which is made unless an earlier run finished it. */
export function kept(name: string, make: (path: string) => void): string {
  const path = join(TARGET, 'records', name);
  if (existsSync(path)) return path;
  process.stderr.write(`Making ${path}, once\n`);
  const part = `${path}.part`;
  mkdirSync(dirname(path), { recursive: true });
  rmSync(part, { recursive: true, force: true });
  make(part);
  renameSync(part, path);
  return path;
}
