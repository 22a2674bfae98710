import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A test input from the folder beside the repository, or nothing, with a message. */
function sample(name: string): string | undefined {
  const path = fileURLToPath(new URL(`../../../shared/${name}`, import.meta.url));
  if (existsSync(path)) return path;
  console.warn(`skipped: ${name} is absent`);
  return undefined;
}

export const election = (name: string) => sample(`elections/${name}`);
export const memberList = (name: string) => sample(`members/${name}`);
export const memberLayout = (name: string) => sample(`member-layouts/${name}`);
