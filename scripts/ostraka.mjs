#!/usr/bin/env node
/** The installed `ostraka` command. It starts on any Node from 20 on, and finds a newer one if it must. */
import { fileURLToPath } from 'node:url';
import { foreground, say } from './shell.mjs';
import { NODE, needNode } from './toolchain.mjs';

const CLI = new URL('../dist/relay/src/cli.js', import.meta.url);

if (Number.parseInt(process.versions.node, 10) >= NODE) {
  // SQLite announces itself as experimental, which is no news to the user.
  const [warn] = process.listeners('warning');
  process
    .removeAllListeners('warning')
    .on('warning', (warning) => warning.name === 'ExperimentalWarning' || warn?.(warning));
  await import(CLI.href);
} else {
  try {
    await needNode();
    const args = ['--disable-warning=ExperimentalWarning', fileURLToPath(CLI), ...process.argv.slice(2)];
    process.exitCode = await foreground('node', args, process.cwd());
  } catch (error) {
    say(error instanceof Error ? error.message : String(error));
    process.exitCode = 1;
  }
}
