/** Checkouts that share a cache wait for each other only over something that both must make. */
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { start } from './support/cli.ts';
import { ROOT } from './support/package.ts';
import { scratchFolder, until } from './support/testnet.ts';

const dir = scratchFolder();
const env = { ...process.env, OSTRAKA_CACHE: join(dir, 'cache'), CARGO_TARGET_DIR: join(dir, 'target') };
afterAll(() => rmSync(dir, { recursive: true }));

function run(cwd: string, script: string) {
  const running = start(process.execPath, ['--input-type=module', '--eval', script], { cwd, env });
  onTestFinished(() => void running.child.kill());
  return running;
}

/** The scripts, and what stands for the WASM's sources. */
function checkout(name: string) {
  const root = join(dir, name);
  for (const path of ['scripts', '.cargo', 'Cargo.toml', 'Cargo.lock', 'core/wasm/Cargo.toml'])
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  mkdirSync(join(root, 'core/wasm/src'));
  return root;
}

/** Makes a folder of the cache, and goes on doing so until its input ends. */
const MAKING = `
  import { CACHE, makeUnlessStamped } from './scripts/shell.mjs';
  import { mkdirSync } from 'node:fs';
  await makeUnlessStamped(CACHE + '/tool/stamp', 'v1', async () => {
    console.log('making');
    for await (const _ of process.stdin);
    mkdirSync(CACHE + '/tool');
  });`;

test('a checkout with nothing to build does not wait while another builds', async () => {
  const builder = run(
    ROOT,
    `import { exclusively } from './scripts/shell.mjs';
     await exclusively(process.env.CARGO_TARGET_DIR, async () => {
       console.log('building');
       for await (const _ of process.stdin);
     });`,
  );
  await until(() => builder.output.stdout);

  const root = checkout('clone');
  const digest = await run(
    root,
    `import { digestOf } from './scripts/shell.mjs';
     import { SHIPPED } from './scripts/crates.mjs';
     import { inputsOf } from './scripts/wasm.mjs';
     console.log(digestOf(inputsOf(SHIPPED)));`,
  ).ended;
  const kept = join(env.OSTRAKA_CACHE, 'built/core/wasm', digest.stdout.trim());
  mkdirSync(kept, { recursive: true });
  writeFileSync(join(kept, 'ostraka.js'), 'built before');
  const build = () => run(root, `await (await import('./scripts/wasm.mjs')).buildWasm()`).ended;
  const quietly = { status: 0, stderr: '' };
  expect(await build(), 'the build in the cache').toMatchObject(quietly);
  rmSync(kept, { recursive: true });
  expect(await build(), 'its own build').toMatchObject(quietly);
  expect(readFileSync(join(root, 'core/wasm/pkg/ostraka.js'), 'utf8')).toBe('built before');
  expect(builder.child.exitCode).toBeNull();
});

test('what two set-ups need is made once, and made anew if its maker dies', async () => {
  const waiter = async () => {
    const started = run(ROOT, MAKING);
    await until(() => started.output.stderr.includes('Waiting for another set-up'));
    return started;
  };
  const first = run(ROOT, MAKING);
  await until(() => first.output.stdout);
  const second = await waiter();
  expect(second.output.stdout).toBe('');
  first.child.kill('SIGKILL');
  await until(() => second.output.stdout);
  const third = await waiter();
  second.child.stdin.end();
  expect(await Promise.all([second.ended, third.ended])).toMatchObject([
    { status: 0, stdout: 'making\n' },
    { status: 0, stdout: '' },
  ]);
});
