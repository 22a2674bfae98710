/**
 * Finds or installs each tool, and puts it on this process's PATH. The system's is used where it
 * suffices; anything installed goes to the cache, outside the checkout.
 */
import { existsSync, mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  CACHE,
  filesUnder,
  preferPath,
  probe,
  ROOT,
  readIfThere,
  remake,
  say,
  step,
  which,
} from './shell.mjs';

export const NODE = 24;
const OLDEST_RUST = 95;
const CONDA_RUST = '1.96.0';
const WASM_TARGET = 'wasm32-unknown-unknown';
/** The same as the crate's version in Cargo.toml. */
const WASM_BINDGEN = '0.2.130';

/** Installs from conda-forge unless that was done before. Returns false without micromamba.
 * @param {string} name @param {string[]} packages @returns {boolean} */
function fromConda(name, packages) {
  const prefix = join(CACHE, name);
  const stamp = join(prefix, '.packages');
  if (readIfThere(stamp) !== packages.join(' ')) {
    if (!which('micromamba')) return false;
    say(`Installing ${packages.join(', ')} into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    const where = ['--root-prefix', join(CACHE, 'mamba'), '--prefix', prefix];
    step('micromamba', ['create', '--yes', '--quiet', ...where, '--channel', 'conda-forge', ...packages]);
    writeFileSync(stamp, packages.join(' '));
  }
  preferPath(join(prefix, 'bin'));
  return true;
}

export function needNode() {
  if (Number.parseInt(probe('node', '--version')?.slice(1) ?? '0', 10) >= NODE) return;
  if (fromConda('node', [`nodejs=${NODE}`])) return;
  throw new Error(
    `Node ${NODE} or later is needed. Install it from nodejs.org, or install micromamba and run this again.`,
  );
}

/** @param {string} [folder] a folder of the checkout with a package.json */
export function needPackages(folder = '.') {
  remake(join(folder, 'node_modules'), [join(folder, 'package-lock.json')], () => {
    say('Installing the npm packages');
    // When npm runs this script, its settings are for another installation, which may be a global one.
    for (const name of ['global', 'location', 'prefix', 'local_prefix', 'omit', 'dry_run'])
      delete process.env[`npm_config_${name}`];
    step('npm', ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error'], join(ROOT, folder));
  });
}

export function needRust() {
  const isRecent = Number(probe('rustc', '--version')?.split('.')[1]) >= OLDEST_RUST;
  const hasTarget = existsSync(probe('rustc', '--print', 'target-libdir', '--target', WASM_TARGET) ?? '');
  const hasLinters = probe('cargo', 'clippy', '--version') && probe('cargo', 'fmt', '--version');
  const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`, 'wasm-pack'];
  if (!(isRecent && hasTarget && hasLinters) && !fromConda('rust', packages)) {
    if (!isRecent || !which('rustup')) {
      throw new Error(
        `Rust 1.${OLDEST_RUST} or later with the ${WASM_TARGET} target is needed. ` +
          'Install rustup from rustup.rs (or run `rustup update`), or install micromamba, and run this again.',
      );
    }
    say(`Adding ${WASM_TARGET}, clippy and rustfmt to your Rust`);
    step('rustup', ['target', 'add', WASM_TARGET]);
    step('rustup', ['component', 'add', 'clippy', 'rustfmt']);
  }
  shareTargetFolder();
}

/** Checkouts share compiled dependencies. Cargo tells sources apart by their times alone, so after
 * another checkout has built, ours must look new. */
function shareTargetFolder() {
  process.env.CARGO_TARGET_DIR ||= join(CACHE, 'target');
  const marker = join(process.env.CARGO_TARGET_DIR, '.checkout');
  if (readIfThere(marker) === ROOT) return;
  const now = new Date();
  for (const file of filesUnder(['core']).filter((name) => name.endsWith('.rs')))
    utimesSync(join(ROOT, file), now, now);
  mkdirSync(process.env.CARGO_TARGET_DIR, { recursive: true });
  writeFileSync(marker, ROOT);
}

export function needWasmTools() {
  needRust();
  fromCargo('wasm-pack', '', ['wasm-pack']);
  fromCargo('wasm-bindgen', WASM_BINDGEN, [
    'wasm-bindgen-cli',
    '--version',
    WASM_BINDGEN,
    '--bin',
    'wasm-bindgen',
  ]);
}

/** @param {string} program @param {string} version any, if empty @param {string[]} crate */
function fromCargo(program, version, crate) {
  const root = join(CACHE, version ? `${program}-${version}` : program);
  preferPath(join(root, 'bin'));
  if (probe(program, '--version')?.endsWith(version)) return;
  say(`Building ${program} into ${root}; this takes a few minutes, once`);
  step('cargo', ['install', ...crate, '--debug', '--root', root, '--target-dir', join(root, 'build')], CACHE);
  rmSync(join(root, 'build'), { recursive: true, force: true });
}

/** Does nothing unless it is root on Debian. The caller looks for what it needs afterwards.
 * @param {string} what @param {string[]} packages */
function fromApt(what, packages) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return;
  say(`Installing ${what}`);
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  probe('apt-get', 'update', '-qq');
  probe('apt-get', 'install', '-qq', '--yes', '--no-install-recommends', ...packages);
}

/** Sets OSTRAKA_WEBKIT to WebKit's WebDriver, if that and a display for it can be had. */
function needWebKit() {
  const find = () => which('xvfb-run') && which('dbus-run-session') && which('WebKitWebDriver');
  if (process.env.OSTRAKA_WEBKIT !== undefined) return;
  if (!find()) fromApt('WebKit', ['webkit2gtk-driver', 'xvfb', 'xauth', 'dbus-x11']);
  process.env.OSTRAKA_WEBKIT = find() ?? '';
}

/** Sets OSTRAKA_CHROMIUM and OSTRAKA_FIREFOX to the system's browsers, or leaves Playwright its own. */
export function needBrowsers() {
  const browsers = [
    {
      variable: 'OSTRAKA_CHROMIUM',
      name: 'chromium',
      programs: ['chromium', 'chromium-browser', 'google-chrome'],
    },
    { variable: 'OSTRAKA_FIREFOX', name: 'firefox', programs: ['firefox-esr', 'firefox'] },
  ];
  const missing = () =>
    browsers.filter(({ variable, programs }) => {
      const path = process.env[variable] || programs.map(which).find(Boolean);
      if (path) process.env[variable] = path;
      return !path;
    });
  if (missing().length > 0) fromApt('Chromium and Firefox', ['chromium', 'firefox-esr']);
  needWebKit();
  for (const { name, variable } of missing()) {
    try {
      step('node_modules/.bin/playwright', ['install', name]);
    } catch {
      throw new Error(`The tests need ${name}. Install it, or set ${variable} to its path.`);
    }
  }
}
