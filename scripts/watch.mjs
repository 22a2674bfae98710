/** Runs a local network, and rebuilds and restarts it as its sources change. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildPages } from './build.mjs';
import { SHIPPED } from './crates.mjs';
import { ROOT, say } from './shell.mjs';
import { buildWasm } from './wasm.mjs';

const PAGES_ONLY = 'web/app';
const SOURCES = [PAGES_ONLY, 'web/client/src', 'relay/src', ...SHIPPED.map((crate) => `${crate}/src`)];

/** @param {string[]} nodeArgs what starts the network @returns {Promise<number>} */
export async function watchAndRun(nodeArgs) {
  /** @type {Set<string>} */
  const changed = new Set();
  const watchers = SOURCES.map((folder) =>
    watch(join(ROOT, folder), { recursive: true }, () => changed.add(folder)),
  );
  const start = () => spawn('node', nodeArgs, { cwd: ROOT, stdio: 'inherit' });
  let network = start();
  const stop = async () => {
    if (network.kill('SIGTERM')) await once(network, 'exit');
  };
  let running = true;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.on(signal, () => {
      running = false;
    });
  }

  for (let restart = false; running; await sleep(300)) {
    if (changed.size === 0) continue;
    restart ||= [...changed].some((folder) => folder !== PAGES_ONLY);
    changed.clear();
    try {
      await buildWasm();
      await buildPages();
      if (restart) network = await stop().then(start);
      restart = false;
      say('Rebuilt. Reload the page.');
    } catch (error) {
      say(`${error instanceof Error ? error.message : error}. Waiting for the next change.`);
    }
  }
  for (const watcher of watchers) watcher.close();
  await stop();
  return 0;
}
