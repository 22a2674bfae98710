/** Builds the WASM modules, when their sources have changed. */

import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { CACHE, probe, ROOT, remake, say, step } from './shell.mjs';
import { needWasmTools } from './toolchain.mjs';

const NOT_SHIPPED = ['sim', 'bench', 'fuzz'];

/** The crates that the WASM is built from. */
export const CRATES = readdirSync(join(ROOT, 'core'))
  .filter((name) => !NOT_SHIPPED.includes(name) && existsSync(join(ROOT, 'core', name, 'Cargo.toml')))
  .sort()
  .map((name) => `core/${name}`);

/** One recipe, so that benchmarks measure the code as it ships.
 * @param {string} crate @param {string[]} crates all that it is built from @param {string} [workspace] */
function buildModule(crate, crates, workspace = '.') {
  const sources = crates.flatMap((source) => [`${source}/src`, `${source}/Cargo.toml`]);
  remake(
    `${crate}/pkg`,
    [...sources, join(workspace, 'Cargo.toml'), join(workspace, 'Cargo.lock'), '.cargo', 'scripts/wasm.mjs'],
    (digest) => {
      const [output, kept] = [join(ROOT, crate, 'pkg'), join(CACHE, 'built', crate, digest)];
      if (existsSync(kept)) return cpSync(kept, output, { recursive: true });
      needWasmTools();
      say(`Building the WASM of ${crate}`);
      const options = ['--target', 'web', '--mode', 'no-install', '--no-pack', '--out-name', 'ostraka'];
      // Panic messages name source files, and the build must not depend on where those are.
      const home = process.env.CARGO_HOME ?? join(homedir(), '.cargo');
      const registries = join(home, 'registry/src');
      step(
        'cargo',
        ['fetch', '--locked', '--quiet', '--target', 'wasm32-unknown-unknown'],
        join(ROOT, crate),
      );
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
      // Without a limit it builds functions of 200 kB, and V8 takes 60 MB to compile each.
      const inlining = '--one-caller-inline-max-function-size=200';
      step('node_modules/.bin/wasm-opt', ['-O2', inlining, '--strip-debug', wasm, '-o', wasm]);
      if (crate === 'core/wasm') pruneForVoters(wasm);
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
  buildModule('core/bench', [...CRATES, 'core/sim', 'core/bench']);
}

/** Other people's ring signatures, by the same recipe. */
export function buildPeerRings() {
  const crate = 'e2e/bench/peers/rings';
  buildModule(crate, [crate], crate);
}

/** The exports behind `loadForVoting`. The last three are wasm-bindgen's own. */
const VOTER_EXPORTS = [
  /^(__wbg_)?(networkview|warrantfetch|follower|blankballot|courier|counter|archive|registrar|enrolling)_(?!verifyRound)/,
  /^(decodeLink|encodeLink|publicKey|checkForm|ballotDigest|asBlt)$/,
  /^(memory$|__wbindgen_|__externref_)/,
];

/** The module less all that those exports do not reach. It is the same code, and takes the same glue.
 * @param {string} wasm */
function pruneForVoters(wasm) {
  const [graph, output] = [join(ROOT, dirname(wasm), 'voter.json'), join(dirname(wasm), 'voter.wasm')];
  // The set-up may be on a Node that is too old to compile the module.
  const types = readFileSync(join(ROOT, `${wasm}.d.ts`), 'utf8');
  const kept = (types.match(/(?<=export const )\w+/g) ?? []).filter((name) =>
    VOTER_EXPORTS.some((rule) => rule.test(name)),
  );
  const nodes = [
    { name: 'root', root: true, reaches: kept },
    ...kept.map((name) => ({ name, export: name })),
  ];
  writeFileSync(graph, JSON.stringify(nodes));
  // It lists on stdout each function that it removes.
  if (probe('node_modules/.bin/wasm-metadce', wasm, '--graph-file', graph, '-o', output) === undefined)
    throw new Error('wasm-metadce failed');
  rmSync(graph);
}
