/** Builds the pages and the package, when their sources have changed. */

import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { filesUnder, ROOT, remake, say, step, together } from './shell.mjs';
import { needNode, needPackages } from './toolchain.mjs';
import { buildWasm } from './wasm.mjs';

/** Sets up the npm packages and the WASM, and then these side by side.
 * @param {(() => Promise<void>)[]} more */
export async function setUp(...more) {
  // Without it, say so before minutes of compiling.
  await needNode();
  await together(needPackages(), buildWasm());
  await together(...more.map((need) => need()));
}

export function buildPages() {
  const recipes = [
    'vite.config.ts',
    'scripts/browsers.mjs',
    'scripts/page-scripts.mjs',
    'scripts/voter-files.mjs',
  ];
  return remake(
    'dist/pages',
    ['web/app', 'web/client/src', 'core/wasm/pkg/.inputs', 'package-lock.json', ...recipes],
    async () => {
      say('Building the pages');
      await step('node_modules/.bin/vite', ['build', '--logLevel', 'warn']);
      await together(
        ...filesUnder(['dist/pages/assets', 'dist/pages/offline.js']).map((file) =>
          compressBeside(join(ROOT, file)),
        ),
      );
    },
  );
}

/** Once, here, so that a relay need not do it for each phone. Brotli's last level takes twenty times as long,
 * so the whole core, which no voter waits for, goes without.
 * @param {string} path */
async function compressBeside(path) {
  const bytes = readFileSync(path);
  const quality = basename(path).startsWith('ostraka_bg') ? 9 : 11;
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(`${path}.br`, await promisify(brotliCompress)(bytes, { params }));
  writeFileSync(`${path}.gz`, await promisify(gzip)(bytes));
}

/** The library and the command as JavaScript with types, since Node runs no TypeScript from a package. */
export function buildPackage() {
  const recipes = [
    'scripts/browsers.mjs',
    'scripts/build.mjs',
    'scripts/tsconfig.package.json',
    'scripts/vendor-webrtc.mjs',
  ];
  return remake(
    'dist',
    ['web/client/src', 'relay/src', 'core/wasm/pkg/.inputs', 'package-lock.json', ...recipes],
    async () => {
      say('Building the package');
      for (const part of ['core', 'relay', 'vendor', 'web'])
        rmSync(join(ROOT, 'dist', part), { recursive: true, force: true });
      await step('node_modules/.bin/tsc', ['--project', 'scripts/tsconfig.package.json']);
      // tsc renames the files of imports, and not those of workers.
      for (const platform of ['node', 'web']) {
        const file = join(ROOT, `dist/web/client/src/audit/thread-${platform}.js`);
        writeFileSync(file, readFileSync(file, 'utf8').replace(".ts'", ".js'"));
      }
      await step('node', ['scripts/vendor-webrtc.mjs']);
      const glue = ['ostraka.js', 'ostraka.d.ts', 'weighted.js', 'weighted.d.ts'];
      for (const file of [...glue, 'ostraka_bg.wasm', 'voter.wasm', 'member.wasm', 'weighted.wasm']) {
        cpSync(join(ROOT, 'core/wasm/pkg', file), join(ROOT, 'dist/core/wasm/pkg', file));
      }
    },
  );
}
