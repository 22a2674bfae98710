/** Builds the WASM, the pages and the package, when their sources have changed. */

import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { CACHE, filesUnder, ROOT, remake, say, step } from './shell.mjs';
import { needWasmTools } from './toolchain.mjs';

/** The crates that the WASM is built from. */
export const CRATES = ['core/crypto', 'core/ballot', 'core/protocol', 'core/wasm'];

/** One recipe, so that benchmarks measure the code as it ships.
 * @param {string} crate @param {string[]} crates all that it is built from */
function buildModule(crate, crates) {
  const sources = crates.flatMap((source) => [`${source}/src`, `${source}/Cargo.toml`]);
  remake(
    `${crate}/pkg`,
    [...sources, 'Cargo.toml', 'Cargo.lock', '.cargo', 'scripts/build.mjs'],
    (digest) => {
      const [output, kept] = [join(ROOT, crate, 'pkg'), join(CACHE, 'built', crate, digest)];
      if (existsSync(kept)) return cpSync(kept, output, { recursive: true });
      needWasmTools();
      say(`Building the WASM of ${crate}`);
      const options = ['--target', 'web', '--mode', 'no-install', '--no-pack', '--out-name', 'ostraka'];
      // Panic messages name source files, and the build must not depend on where those are.
      const home = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
      const registries = join(home, 'registry/src');
      step('cargo', ['fetch', '--locked', '--quiet', '--target', 'wasm32-unknown-unknown']);
      const remaps = readdirSync(registries).map(
        (name) => `--remap-path-prefix=${join(registries, name)}=crates`,
      );
      const flags = `target.wasm32-unknown-unknown.rustflags=${JSON.stringify(remaps)}`;
      step('wasm-pack', [
        '--log-level',
        'error',
        'build',
        crate,
        ...options,
        '--',
        '--locked',
        '--config',
        flags,
      ]);
      const wasm = `${crate}/pkg/ostraka_bg.wasm`;
      step('node_modules/.bin/wasm-opt', ['-O2', '--strip-debug', wasm, '-o', wasm]);
      // The last build serves any other checkout of the same sources.
      rmSync(dirname(kept), { recursive: true, force: true });
      cpSync(output, `${kept}.part`, { recursive: true });
      renameSync(`${kept}.part`, kept);
    },
  );
}

export function buildWasm() {
  buildModule('core/wasm', CRATES);
}

export function buildBench() {
  buildModule('core/bench', ['core/crypto', 'core/ballot', 'core/protocol', 'core/sim', 'core/bench']);
}

export function buildPages() {
  remake(
    'dist/pages',
    ['web/app', 'web/client/src', 'core/wasm/pkg/.inputs', 'vite.config.ts', 'package-lock.json'],
    () => {
      say('Building the pages');
      step('node_modules/.bin/vite', ['build', '--logLevel', 'warn']);
      for (const file of filesUnder(['dist/pages/assets'])) compressBeside(join(ROOT, file));
    },
  );
}

/** Once, here, so that a relay need not do it for each phone. Brotli's last two levels take twenty times as long.
 * @param {string} path */
function compressBeside(path) {
  const bytes = readFileSync(path);
  const params = { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 };
  writeFileSync(`${path}.br`, brotliCompressSync(bytes, { params }));
  writeFileSync(`${path}.gz`, gzipSync(bytes));
}

/** The library and the command as JavaScript with types, since Node runs no TypeScript from a package. */
export function buildPackage() {
  const recipes = ['scripts/build.mjs', 'scripts/tsconfig.package.json', 'scripts/vendor-webrtc.mjs'];
  remake(
    'dist',
    ['web/client/src', 'relay/src', 'core/wasm/pkg/.inputs', 'package-lock.json', ...recipes],
    () => {
      say('Building the package');
      for (const part of ['core', 'relay', 'vendor', 'web'])
        rmSync(join(ROOT, 'dist', part), { recursive: true, force: true });
      step('node_modules/.bin/tsc', ['--project', 'scripts/tsconfig.package.json']);
      step('node', ['scripts/vendor-webrtc.mjs']);
      for (const file of ['ostraka.js', 'ostraka.d.ts', 'ostraka_bg.wasm']) {
        cpSync(join(ROOT, 'core/wasm/pkg', file), join(ROOT, 'dist/core/wasm/pkg', file));
      }
    },
  );
}
