/** Every npm script starts here: it sets up what the task needs, then runs it. */
import { join, resolve } from 'node:path';
import { buildPackage, buildPages, setUp } from './build.mjs';
import { lint, lintAndTest, test } from './checks.mjs';
import { APART } from './crates.mjs';
import { fuzz } from './fuzz.mjs';
import { isolated } from './namespace.mjs';
import { foreground, ROOT, say, step, together } from './shell.mjs';
import { needBrowsers, needPackages, needRust, withCargo } from './toolchain.mjs';
import { buildBench, buildPeerRings } from './wasm.mjs';
import { watchAndRun } from './watch.mjs';

// In a checkout, `ostraka` is the sources and not their compiled copies.
process.env.NODE_OPTIONS = `--conditions=ostraka-source ${process.env.NODE_OPTIONS ?? ''}`;

const NODE_FLAGS = ['--disable-warning=ExperimentalWarning'];
const CLI = [...NODE_FLAGS, join(ROOT, 'relay/src/cli.ts')];

/** Runs the commands in turn until one fails.
 * @param {string[][]} commands @returns {Promise<number>} */
async function inTurn(...commands) {
  for (const [program = '', ...args] of commands) {
    const status = await foreground(program, args);
    if (status !== 0) return status;
  }
  return 0;
}

function buildSim() {
  return withCargo('release', () =>
    step('cargo', ['build', '--locked', '--release', '--package', 'ostraka-sim']),
  );
}

/** @type {Record<string, (args: string[]) => Promise<number>>} */
const TASKS = {
  async start(args) {
    await setUp(buildPages);
    return foreground('node', [...CLI, 'dev', ...args]);
  },
  async watch(args) {
    await setUp(buildPages);
    return watchAndRun([...CLI, 'dev', ...args]);
  },
  async ostraka(args) {
    await setUp(
      ...(['dev', 'serve', 'relay', 'pages'].some((name) => args.includes(name)) ? [buildPages] : []),
    );
    // Paths are relative to where npm was called.
    return foreground('node', [...CLI, ...args], process.env.INIT_CWD ?? process.cwd());
  },
  async build() {
    await setUp(buildPages, buildPackage);
    return foreground('node', [...CLI, 'pages', 'hash']);
  },
  /** npm runs this before it packs, also for a git URL; and after an install in the checkout, which needs nothing. */
  async prepare() {
    const isOwnInstall =
      process.env.npm_command !== 'pack' &&
      process.env.npm_command !== 'publish' &&
      resolve(process.env.INIT_CWD ?? ROOT) === ROOT;
    if (!isOwnInstall) await setUp(buildPages, buildPackage);
    return 0;
  },
  test,
  lint,
  check: lintAndTest,
  async format() {
    await together(needPackages(), needRust());
    return inTurn(
      ['cargo', 'fmt', '--all'],
      ...APART.map((crate) => ['cargo', 'fmt', `--manifest-path=${crate}/Cargo.toml`]),
      ['node_modules/.bin/biome', 'check', '--write'],
    );
  },
  async sim(args) {
    await buildSim();
    return foreground(join(process.env.CARGO_TARGET_DIR ?? 'target', 'release/ostraka-sim'), args);
  },
  fuzz(args) {
    return withCargo('fuzz', () => fuzz(args));
  },
  async bench(args) {
    const has = (/** @type {string[]} */ ...names) => names.some((name) => args.includes(name));
    await needPackages();
    if (has('ring', 'audit', 'bls')) await needPackages('e2e/bench/peers');
    if (has('ring')) await setUp(buildPeerRings);
    if (has('audit') && (has('sizes') || !has('belenios'))) await setUp(buildSim);
    if (has('audit') && (has('belenios') || !has('sizes'))) await setUp(buildPackage);
    if (has('room') && !has('simulated')) await setUp(buildPages, needBrowsers);
    if (has('bls', 'adkg', 'seal', 'room', 'handel')) await buildBench();
    if (has('throughput')) await together(needPackages('e2e/bench/peers'), setUp(buildPages, buildSim));
    if (has('election', 'page')) await setUp(buildPages, buildSim, needBrowsers);
    if (has('flood', 'soak', 'meeting')) await setUp(buildPages);
    if (has('idle')) await setUp(buildPages, buildPackage);
    if (has('committee')) {
      await setUp();
      if (has('simulated') || !has('beacon', 'poll')) await buildBench();
    } else if (has('beacon')) {
      const parts = args.filter((arg) => arg !== 'beacon' && arg !== '--json');
      if (parts.length === 0 || has('relays')) await setUp();
      if (parts.length === 0 || parts.some((part) => part !== 'relays')) await buildBench();
    }
    return inTurn(isolated('node', ...NODE_FLAGS, 'e2e/bench/main.ts', ...args));
  },
};

const [name = '', ...args] = process.argv.slice(2);
try {
  const task = TASKS[name];
  if (!task) throw new Error(`The tasks are ${Object.keys(TASKS).join(', ')}.`);
  process.exitCode = await task(args);
} catch (error) {
  say(error instanceof Error ? error.message : String(error));
  process.exitCode = 1;
}
