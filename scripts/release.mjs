/** Builds an earlier release from this clone's history, for the tests of upgrades. */
import { existsSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CACHE, probe, ROOT, say, step } from './shell.mjs';
import { needRust } from './toolchain.mjs';

/** The release whose networks must be able to upgrade to this one. */
const COMMIT = '77958779ca2180a6602c07c98c3b6d39d26cc2a3';

/** Sets OSTRAKA_RELEASE to its built checkout, unless that names one already or the clone lacks the commit. */
export async function needEarlierRelease() {
  const { OSTRAKA_RELEASE, INIT_CWD = '' } = process.env;
  const folder = OSTRAKA_RELEASE ? resolve(INIT_CWD, OSTRAKA_RELEASE) : join(CACHE, 'releases', COMMIT);
  // The stamp is the last thing that its build writes.
  if (!OSTRAKA_RELEASE && !existsSync(join(folder, 'dist/.inputs'))) {
    if (probe('git', 'cat-file', '-e', `${COMMIT}^{commit}`) === undefined)
      return say(`This clone lacks commit ${COMMIT}, which the tests of upgrades need. Fetch its history.`);
    await build(folder);
  }
  process.env.OSTRAKA_RELEASE = folder;
}

/** @param {string} folder */
async function build(folder) {
  await needRust();
  say(`Building an earlier release into ${folder}; this takes some minutes, once`);
  rmSync(folder, { recursive: true, force: true });
  await step('git', ['clone', '--quiet', '--no-checkout', ROOT, folder]);
  await step('git', ['-C', folder, 'checkout', '--quiet', '--detach', COMMIT]);
  // Its scripts lay a cache out in their own way, and would replace what ours have installed.
  const cache = `${folder}.cache`;
  const settings = [`OSTRAKA_CACHE=${cache}`, `CARGO_TARGET_DIR=${join(cache, 'target')}`];
  await step('env', [...settings, 'node', join(folder, 'scripts/run.mjs'), 'build']);
  rmSync(cache, { recursive: true, force: true });
}
