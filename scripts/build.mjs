/** Builds the WASM and the pages, when their sources have changed. */

import { remake, say, step } from './shell.mjs';
import { needWasmTools } from './toolchain.mjs';

const WASM = 'core/wasm/pkg/ostraka_bg.wasm';
/** The crates that the WASM is built from. */
export const CRATES = ['core/crypto', 'core/ballot', 'core/protocol', 'core/wasm'];

export function buildWasm() {
  const sources = CRATES.flatMap((crate) => [`${crate}/src`, `${crate}/Cargo.toml`]);
  remake('core/wasm/pkg', [...sources, 'Cargo.toml', 'Cargo.lock', '.cargo', 'scripts/build.mjs'], () => {
    needWasmTools();
    say('Building the WASM');
    const options = ['--target', 'web', '--mode', 'no-install', '--no-pack', '--out-name', 'ostraka'];
    step('wasm-pack', ['--log-level', 'error', 'build', 'core/wasm', ...options, '--', '--locked']);
    step('node_modules/.bin/wasm-opt', ['-O2', '--strip-debug', WASM, '-o', WASM]);
  });
}

export function buildPages() {
  remake(
    'dist/pages',
    ['web/app', 'web/client/src', 'core/wasm/pkg/.inputs', 'vite.config.ts', 'package-lock.json'],
    () => {
      say('Building the pages');
      step('node_modules/.bin/vite', ['build', '--logLevel', 'warn']);
    },
  );
}
