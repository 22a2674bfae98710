/** Builds the WASM modules, when their sources have changed. */

import {
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { SHIPPED, settingFor, WORKSPACE } from './crates.mjs';
import { CACHE, ROOT, remake, say, step, together } from './shell.mjs';
import {
  needPackages,
  needRust,
  needWasmPack,
  WASM_BINDGEN_CRATE,
  WASM_TARGET,
  withCargo,
} from './toolchain.mjs';

/** How many builds of a module the cache keeps, for other checkouts and branches. */
const KEPT_BUILDS = 4;
const FAST_CRATES = ['core/crypto'];
/** `-O2` takes ten times as long, and its module is no faster, and larger once compressed. */
const WASM_OPT = [
  '--no-validation',
  '--duplicate-function-elimination',
  '--remove-unused-module-elements',
  // Copies of one generic function then lie together, and compress better.
  '--reorder-functions-by-name',
  '--strip-debug',
];

/** For the parts that a phone waits for, which then compress a little better. */
const TIDYING = [
  '--no-validation',
  '--simplify-locals-nostructure',
  '--coalesce-locals',
  '--reorder-locals',
  '--vacuum',
  '--remove-unused-brs',
  '--strip-producers',
  '--strip-target-features',
];

/** @param {string[]} crates @param {string} [workspace] @returns {string[]} all that a build of them depends on */
export function inputsOf(crates, workspace = '.') {
  return [
    ...crates.flatMap((crate) => [`${crate}/src`, `${crate}/Cargo.toml`]),
    ...[workspace, WASM_BINDGEN_CRATE].flatMap((folder) => [`${folder}/Cargo.toml`, `${folder}/Cargo.lock`]),
    `${WASM_BINDGEN_CRATE}/src`,
    '.cargo',
    'scripts/crates.mjs',
    'scripts/wasm.mjs',
  ];
}

/** @param {string} crate @param {string[]} crates all that it is built from @param {string} [workspace] */
function buildModule(crate, crates, workspace = '.') {
  return remake(`${crate}/pkg`, inputsOf(crates, workspace), async (digest) => {
    const [output, kept] = [join(ROOT, crate, 'pkg'), join(CACHE, 'built', crate, digest)];
    if (existsSync(kept)) {
      utimesSync(kept, new Date(), new Date());
      return cpSync(kept, output, { recursive: true });
    }
    await compile(crate, workspace === '.' ? profileSettings(crates) : []);
    keep(output, kept);
  });
}

/** @param {string} output @param {string} kept */
function keep(output, kept) {
  const part = `${kept}.${process.pid}`;
  cpSync(output, part, { recursive: true });
  // Another checkout may have built the same meanwhile.
  if (existsSync(kept)) rmSync(part, { recursive: true });
  else renameSync(part, kept);
  const builds = readdirSync(dirname(kept)).map((name) => join(dirname(kept), name));
  builds.sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of builds.slice(KEPT_BUILDS)) rmSync(old, { recursive: true, force: true });
}

/** One recipe, so that benchmarks measure the code as it ships.
 * @param {string} crate @param {string[]} settings arguments for Cargo */
async function compile(crate, settings) {
  await needRust();
  say(`Building the WASM of ${crate}`);
  const cwd = join(ROOT, crate);
  await withCargo('release', async () => {
    await step('cargo', ['fetch', '--locked', '--quiet'], { cwd });
    const options = ['--locked', '--config', pathSetting(), ...settings];
    // What wasm-pack would run first, here so that its own tools are built meanwhile.
    const build = ['build', '--lib', '--release', '--target', WASM_TARGET, ...options];
    await together(step('cargo', build, { cwd }), needWasmPack());
    const glue = ['--target', 'web', '--mode', 'no-install', '--no-pack', '--out-name', 'ostraka'];
    await step('wasm-pack', ['--log-level', 'error', 'build', crate, ...glue, '--', ...options]);
  });
  await needPackages();
  const wasm = `${crate}/pkg/ostraka_bg.wasm`;
  await step('node_modules/.bin/wasm-opt', [...WASM_OPT, wasm, '-o', wasm]);
  if (crate !== 'core/wasm') return;
  await together(
    prune(wasm, 'voter', VOTER_EXPORTS),
    prune(wasm, 'member', MEMBER_EXPORTS),
    prune(wasm, 'weighted', WEIGHTED_EXPORTS),
  );
  // The glue holds one instance, so a module that runs beside the voter's needs a copy.
  for (const kind of ['js', 'd.ts'])
    cpSync(join(cwd, `pkg/ostraka.${kind}`), join(cwd, `pkg/weighted.${kind}`));
}

/** Panic messages name source files, and the build must not depend on where those are.
 * @returns {string} */
function pathSetting() {
  const registries = join(process.env.CARGO_HOME ?? join(homedir(), '.cargo'), 'registry/src');
  const remaps = readdirSync(registries).map(
    (name) => `--remap-path-prefix=${join(registries, name)}=crates`,
  );
  return `target.${WASM_TARGET}.rustflags=${JSON.stringify(remaps)}`;
}

/**
 * The processor's time goes to cryptography. The other crates are mostly copies of generic
 * collections, so they are optimised for size. Link-time optimisation would go over it all again for no gain.
 * @param {string[]} crates @returns {string[]}
 */
function profileSettings(crates) {
  const small = crates.filter((crate) => !FAST_CRATES.includes(crate));
  return [
    ...['--config', 'profile.release.lto="off"', '--config', 'profile.release.codegen-units=1'],
    ...settingFor('release', small, 'opt-level="s"'),
    // The last crate is compiled with nothing beside it.
    ...settingFor('release', ['core/wasm'], 'codegen-units=4'),
  ];
}

export function buildWasm() {
  return buildModule('core/wasm', SHIPPED);
}

export function buildBench() {
  return buildModule('core/bench', WORKSPACE);
}

/** Other people's ring signatures, by the same recipe but with their own profile. */
export function buildPeerRings() {
  const crate = 'e2e/bench/peers/rings';
  return buildModule(crate, [crate], crate);
}

const GLUE_EXPORTS = /^(memory$|__wbindgen_|__externref_)/;
/** The exports behind `loadForVoting`. */
const VOTER_EXPORTS = [
  /^(__wbg_)?(networkview|warrantfetch|pollfollower|blankballot|packetscheduler|counter|archive|registerfollower|enrolling|fingerprintfetch|statementsfetch)_(?!verifyRound)/,
  /^(decodeLink|encodeLink|publicKey|sharedKey|checkForm|ballotDigest|recast|doorKey|asBlt)$/,
  GLUE_EXPORTS,
];
/** Those behind `loadForAttending`. */
const MEMBER_EXPORTS = [...VOTER_EXPORTS, /^(__wbg_)?meeting(follower|posting)_/];

/** What such a voter loads besides in a weighted poll. */
const WEIGHTED_EXPORTS = [/^(__wbg_)?weightedsigner_/, GLUE_EXPORTS];

/** The module less all that those exports do not reach. It is the same code, and takes the same glue.
 * @param {string} wasm @param {string} part @param {RegExp[]} exports */
async function prune(wasm, part, exports) {
  const [graph, output] = [join(ROOT, dirname(wasm), `${part}.json`), join(dirname(wasm), `${part}.wasm`)];
  // The set-up may be on a Node that is too old to compile the module.
  const types = readFileSync(join(ROOT, `${wasm}.d.ts`), 'utf8');
  const kept = (types.match(/(?<=export const )\w+/g) ?? []).filter((name) =>
    exports.some((rule) => rule.test(name)),
  );
  const nodes = [
    { name: 'root', root: true, reaches: kept },
    ...kept.map((name) => ({ name, export: name })),
  ];
  writeFileSync(graph, JSON.stringify(nodes));
  // It lists on stdout each function that it removes.
  await step(
    'node_modules/.bin/wasm-metadce',
    [wasm, '--no-validation', '--graph-file', graph, '-o', output],
    {
      stdout: 'ignore',
    },
  );
  rmSync(graph);
  await step('node_modules/.bin/wasm-opt', [...TIDYING, output, '-o', output]);
}
