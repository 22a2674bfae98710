/** The Rust crates of the checkout, by their folders. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './shell.mjs';
import { WASM_BINDGEN_CRATE } from './toolchain.mjs';

/** Outside the workspace, each with a lock file of its own. */
export const APART = ['core/fuzz', 'e2e/bench/peers/rings', WASM_BINDGEN_CRATE];

export const WORKSPACE = readdirSync(join(ROOT, 'core'))
  .sort()
  .map((name) => `core/${name}`)
  .filter((crate) => !APART.includes(crate) && existsSync(join(ROOT, crate, 'Cargo.toml')));

/** Those that the WASM is built from. */
export const SHIPPED = WORKSPACE.filter((crate) => !['core/sim', 'core/bench'].includes(crate));

/** Cargo has no pattern for a workspace's own packages, so each must be named.
 * @param {string} profile @param {string[]} crates @param {string} setting @returns {string[]} Cargo's arguments */
export function settingFor(profile, crates, setting) {
  return crates.flatMap((crate) => {
    const name = /^name = "(.*)"/m.exec(readFileSync(join(ROOT, crate, 'Cargo.toml'), 'utf8'))?.[1];
    return ['--config', `profile.${profile}.package.${name}.${setting}`];
  });
}
