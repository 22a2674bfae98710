/** Every npm script starts here: it sets up what the task needs, then runs it. */
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildPackage, buildPages } from './build.mjs';
import { fuzz } from './fuzz.mjs';
import { beside, CACHE, foreground, probe, ROOT, say, step, together } from './shell.mjs';
import { needBrowsers, needPackages, needRust, WASM_BINDGEN_CRATE, withCargo } from './toolchain.mjs';
import { buildBench, buildPeerRings, buildWasm } from './wasm.mjs';
import { watchAndRun } from './watch.mjs';

// In a checkout, `ostraka` is the sources and not their compiled copies.
process.env.NODE_OPTIONS = `--conditions=ostraka-source ${process.env.NODE_OPTIONS ?? ''}`;

const NODE_FLAGS = ['--disable-warning=ExperimentalWarning'];
const CLI = [...NODE_FLAGS, join(ROOT, 'relay/src/cli.ts')];

/** Sets up the core, and then these side by side.
 * @param {(() => Promise<void>)[]} more */
async function setUp(...more) {
  await together(needPackages(), buildWasm());
  await together(...more.map((need) => need()));
}

/** Runs the commands in turn until one fails.
 * @param {string[][]} commands @returns {Promise<number>} */
async function inTurn(...commands) {
  for (const [program = '', ...args] of commands) {
    const status = await foreground(program, args);
    if (status !== 0) return status;
  }
  return 0;
}

/** The command in a network namespace of its own, where that is allowed, so that nothing leaves
 * the machine. The dead-end interface makes browsers believe that they are online.
 * @param {string[]} command @returns {string[]} */
function isolated(...command) {
  const network = `ip link set lo up && ip link add here type veth peer name nowhere && ip link set nowhere up &&
    ip addr add 192.0.2.2/24 dev here && ip link set here up && ip route add default dev here`;
  if (probe('unshare', '--net', 'sh', '-c', network) === undefined) return command;
  return ['unshare', '--net', 'sh', '-c', `${network} && exec "$@"`, 'sh', ...command];
}

function buildSim() {
  return withCargo(() => step('cargo', ['build', '--locked', '--release', '--package', 'ostraka-sim']));
}

/** The crates outside the workspace. */
const APART = ['core/fuzz', 'e2e/bench/peers/rings', WASM_BINDGEN_CRATE].map(
  (crate) => `--manifest-path=${crate}/Cargo.toml`,
);

/** The tests of published elections and vectors are ignored unless their files are beside the repository.
 * @param {string[]} args @returns {string[]} */
function cargoTest(args = []) {
  const hasData = ['elections', 'vectors'].every((name) => existsSync(join(ROOT, '../shared', name)));
  const more = hasData ? [...(args.includes('--') ? [] : ['--']), '--include-ignored'] : [];
  return ['cargo', 'test', '--locked', '--workspace', '--exclude', 'ostraka-wasm', ...args, ...more];
}

/** @satisfies {Record<string, (args: string[]) => Promise<number>>} */
const SUITES = {
  async rust(args) {
    await withCargo();
    return inTurn(cargoTest(args));
  },
  async node(args) {
    await setUp(buildPages, buildPackage);
    return inTurn(isolated('node_modules/.bin/vitest', 'run', ...args));
  },
  async browser(args) {
    await setUp(buildPages, needBrowsers);
    return inTurn(
      isolated('node_modules/.bin/playwright', 'test', '--config', 'e2e/playwright.config.ts', ...args),
    );
  },
};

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
    await setUp(...(['dev', 'relay', 'pages'].some((name) => args.includes(name)) ? [buildPages] : []));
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
  async test([name, ...args]) {
    // The tests start the command some hundreds of times.
    process.env.NODE_COMPILE_CACHE ??= join(CACHE, 'compiled');
    if (name === undefined) {
      await withCargo();
      // The other suites spend much of their time waiting for blocks.
      return beside(cargoTest(), async () => (await SUITES.node([])) || SUITES.browser([]));
    }
    const suite = Object.entries(SUITES).find(([known]) => known === name)?.[1];
    if (!suite) throw new Error(`The suites are ${Object.keys(SUITES).join(', ')}.`);
    return suite(args);
  },
  async lint() {
    await withCargo();
    return beside(
      ['cargo', 'clippy', '--locked', '--workspace', '--all-targets', '--', '--deny', 'warnings'],
      async () => {
        await setUp();
        return inTurn(
          ['cargo', 'fmt', '--all', '--check'],
          ...APART.flatMap((crate) => [
            ['cargo', 'fmt', crate, '--check'],
            ['cargo', 'clippy', crate, '--locked', '--no-default-features', '--', '--deny', 'warnings'],
          ]),
          ['node_modules/.bin/biome', 'ci', '--error-on-warnings'],
          ['node_modules/.bin/tsc'],
        );
      },
    );
  },
  async format() {
    await together(needPackages(), needRust());
    return inTurn(['cargo', 'fmt', '--all'], ...APART.map((crate) => ['cargo', 'fmt', crate]), [
      'node_modules/.bin/biome',
      'check',
      '--write',
    ]);
  },
  async sim(args) {
    await buildSim();
    return foreground(join(process.env.CARGO_TARGET_DIR ?? 'target', 'release/ostraka-sim'), args);
  },
  async fuzz(args) {
    await needRust();
    return fuzz(args);
  },
  async bench(args) {
    const has = (/** @type {string[]} */ ...names) => names.some((name) => args.includes(name));
    await needPackages();
    if (has('ring', 'audit', 'bls')) await needPackages('e2e/bench/peers');
    if (has('ring')) await setUp(buildPeerRings);
    if (has('audit')) await setUp(buildSim);
    if (has('page') || (has('room') && !has('simulated'))) await setUp(buildPages, needBrowsers);
    if (has('bls', 'adkg', 'seal', 'room', 'handel')) await buildBench();
    if (has('crowd', 'soak', 'meeting')) await setUp(buildPages);
    if (has('beacon')) {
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
