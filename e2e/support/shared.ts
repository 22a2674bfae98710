import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A published election from the folder beside the repository, or nothing, with a message. */
export function election(name: string): string | undefined {
  const path = fileURLToPath(new URL(`../../../shared/elections/${name}`, import.meta.url));
  if (existsSync(path)) return path;
  console.warn(`skipped: ${name} is absent`);
  return undefined;
}
