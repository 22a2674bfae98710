import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Unpacks what `npm pack` makes into a project's folder. The tests have no registry, so the dependencies
 * that it declares, and only those, are linked from the checkout.
 */
export function install(project: string) {
  const packed = execFileSync(
    'npm',
    ['pack', '--json', '--ignore-scripts', '--offline', '--pack-destination', project],
    { cwd: ROOT, encoding: 'utf8' },
  );
  const [{ filename, files }] = Object.values<{ filename: string; files: { path: string }[] }>(
    JSON.parse(packed),
  );
  const home = join(project, 'node_modules/ostraka');
  mkdirSync(home, { recursive: true });
  execFileSync('tar', ['-xzf', join(project, filename), '-C', home, '--strip-components=1']);
  const { bin, dependencies } = JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    const link = join(project, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules', name), link);
  }
  return { command: join(home, bin.ostraka), files: files.map(({ path }) => path) };
}
