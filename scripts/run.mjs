/** Every npm script starts here: it sets up what the task needs, then runs it. */
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { buildPackage, buildPages } from './build.mjs';
import { fuzz } from './fuzz.mjs';
import { beside, CACHE, exclusively, foreground, probe, ROOT, say, step } from './shell.mjs';
import { needBrowsers, needNode, needPackages, needRust } from './toolchain.mjs';
import { buildBench, buildPeerRings, buildWasm } from './wasm.mjs';
import { watchAndRun } from './watch.mjs';

// In a checkout, `ostraka` is the sources and not their compiled copies.
process.env.NODE_OPTIONS = `--conditions=ostraka-source ${process.env.NODE_OPTIONS ?? ''}`;

const NODE_FLAGS = ['--disable-warning=ExperimentalWarning'];
const CLI = [...NODE_FLAGS, join(ROOT, 'relay/src/cli.ts')];
const CORE = [needNode, () => needPackages(), buildWasm];

/** @param {(() => void)[]} needs */
function setUp(...needs) {
  return exclusively(() => {
    for (const need of needs) need();
  });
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
  step('cargo', ['build', '--locked', '--release', '--package', 'ostraka-sim']);
}

/** The crates outside the workspace. */
const APART = ['core/fuzz', 'e2e/bench/peers/rings'].map((crate) => `--manifest-path=${crate}/Cargo.toml`);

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
    await setUp(needRust);
    return inTurn(cargoTest(args));
  },
  async node(args) {
    await setUp(...CORE, buildPages, buildPackage);
    return inTurn(isolated('node_modules/.bin/vitest', 'run', ...args));
  },
  async browser(args) {
    await setUp(...CORE, buildPages, needBrowsers);
    return inTurn(
      isolated('node_modules/.bin/playwright', 'test', '--config', 'e2e/playwright.config.ts', ...args),
    );
  },
};

/** @type {Record<string, (args: string[]) => Promise<number>>} */
const TASKS = {
  async start(args) {
    await setUp(...CORE, buildPages);
    return foreground('node', [...CLI, 'dev', ...args]);
  },
  async watch(args) {
    await setUp(...CORE, buildPages);
    return watchAndRun([...CLI, 'dev', ...args]);
  },
  async ostraka(args) {
    await setUp(
      ...CORE,
      ...(['dev', 'relay', 'pages'].some((name) => args.includes(name)) ? [buildPages] : []),
    );
    // Paths are relative to where npm was called.
    return foreground('node', [...CLI, ...args], process.env.INIT_CWD ?? process.cwd());
  },
  async build() {
    await setUp(...CORE, buildPages, buildPackage);
    return foreground('node', [...CLI, 'pages', 'hash']);
  },
  /** npm runs this before it packs, also for a git URL; and after an install in the checkout, which needs nothing. */
  async prepare() {
    const isOwnInstall =
      process.env.npm_command !== 'pack' &&
      process.env.npm_command !== 'publish' &&
      resolve(process.env.INIT_CWD ?? ROOT) === ROOT;
    if (!isOwnInstall) await setUp(...CORE, buildPages, buildPackage);
    return 0;
  },
  async test([name, ...args]) {
    // The tests start the command some hundreds of times.
    process.env.NODE_COMPILE_CACHE ??= join(CACHE, 'compiled');
    if (name === undefined) {
      await setUp(needRust);
      // The other suites spend much of their time waiting for blocks.
      return beside(cargoTest(), async () => (await SUITES.node([])) || SUITES.browser([]));
    }
    const suite = Object.entries(SUITES).find(([known]) => known === name)?.[1];
    if (!suite) throw new Error(`The suites are ${Object.keys(SUITES).join(', ')}.`);
    return suite(args);
  },
  async lint() {
    await setUp(needRust);
    return beside(
      ['cargo', 'clippy', '--locked', '--workspace', '--all-targets', '--', '--deny', 'warnings'],
      async () => {
        await setUp(...CORE);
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
    await setUp(needNode, () => needPackages(), needRust);
    return inTurn(['cargo', 'fmt', '--all'], ...APART.map((crate) => ['cargo', 'fmt', crate]), [
      'node_modules/.bin/biome',
      'check',
      '--write',
    ]);
  },
  async sim(args) {
    await setUp(needRust, buildSim);
    return foreground(join(process.env.CARGO_TARGET_DIR ?? 'target', 'release/ostraka-sim'), args);
  },
  async fuzz(args) {
    await setUp(needRust);
    return fuzz(args);
  },
  async bench(args) {
    await setUp(needNode, () => needPackages());
    if (args.includes('ring')) await setUp(buildWasm, buildPeerRings, () => needPackages('e2e/bench/peers'));
    if (args.includes('audit'))
      await setUp(buildWasm, needRust, buildSim, () => needPackages('e2e/bench/peers'));
    if (args.includes('bls')) await setUp(buildBench, () => needPackages('e2e/bench/peers'));
    if (args.includes('page')) await setUp(buildWasm, buildPages, needBrowsers);
    if (['adkg', 'seal', 'room', 'handel'].some((name) => args.includes(name))) await setUp(buildBench);
    if (['crowd', 'soak', 'meeting'].some((name) => args.includes(name))) await setUp(buildWasm, buildPages);
    if (args.includes('beacon')) {
      const parts = args.filter((arg) => arg !== 'beacon' && arg !== '--json');
      if (parts.length === 0 || parts.includes('relays')) await setUp(buildWasm);
      if (parts.length === 0 || parts.some((part) => part !== 'relays')) await setUp(buildBench);
    }
    if (args.includes('room') && !args.includes('simulated'))
      await setUp(buildWasm, buildPages, needBrowsers);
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
