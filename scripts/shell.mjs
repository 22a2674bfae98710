/** Running programs, for the set-up scripts. These run on Node 20 with no dependencies. */
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { constants, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const ROOT = dirname(dirname(fileURLToPath(import.meta.url)));
export const CACHE =
  process.env.OSTRAKA_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'ostraka');

/** @param {string} line */
export function say(line) {
  process.stderr.write(`[ostraka] ${line}\n`);
}

/** @param {string} name @returns {string | undefined} */
export function which(name) {
  const candidates = (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, name));
  return candidates.find((path) => existsSync(path) && statSync(path).isFile());
}

/** @param {string} dir */
export function preferPath(dir) {
  process.env.PATH = `${dir}${delimiter}${process.env.PATH}`;
}

/** A program's output, or nothing if it is missing or fails.
 * @param {string} program @param {string[]} args @returns {string | undefined} */
export function probe(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8', cwd: ROOT });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs a step of the set-up. All its output goes to stderr, so stdout stays the command's own.
 * @param {string} program @param {string[]} args @param {{ cwd?: string, stdout?: 2 | 'ignore' }} [options] */
export async function step(program, args, { cwd = ROOT, stdout = 2 } = {}) {
  const failure = `\`${[program, ...args].join(' ')}\` failed`;
  const [status] = await once(spawn(program, args, { cwd, stdio: ['ignore', stdout, 2] }), 'exit').catch(
    (error) => Promise.reject(new Error(`${failure}: ${error.message}`)),
  );
  if (status !== 0) throw new Error(failure);
}

/** Like `Promise.all`, but a failure leaves nothing running.
 * @param {Promise<unknown>[]} tasks */
export async function together(...tasks) {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

/** @param {() => Promise<void>} task @returns {() => Promise<void>} what runs it at the first call alone */
export function onlyOnce(task) {
  /** @type {Promise<void> | undefined} */
  let done;
  return () => (done ??= task());
}

/** Runs a program in the foreground, and resolves with its exit status.
 * @param {string} program @param {string[]} args @param {string} [cwd] @returns {Promise<number>} */
export function foreground(program, args, cwd = ROOT) {
  return statusOf(spawn(program, args, { cwd, stdio: 'inherit' }));
}

/** Passes signals on to a program until it ends.
 * @param {import('node:child_process').ChildProcess} child @returns {Promise<number>} its exit status */
export function statusOf(child) {
  /** @param {NodeJS.Signals} signal */
  const pass = (signal) => child.kill(signal);
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  for (const signal of signals) process.on(signal, pass);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', (status, signal) => {
      for (const name of signals) process.off(name, pass);
      resolve(status ?? 128 + (signal ? constants.signals[signal] : 0));
    });
  });
}

/** The files at or under these paths of the checkout.
 * @param {string[]} paths @returns {string[]} */
export function filesUnder(paths) {
  return paths.flatMap((path) =>
    statSync(join(ROOT, path)).isDirectory()
      ? filesUnder(
          readdirSync(join(ROOT, path))
            .sort()
            .map((name) => join(path, name)),
        )
      : [path],
  );
}

/** @param {string} path @returns {string | undefined} */
export function readIfThere(path) {
  return existsSync(path) ? readFileSync(path, 'utf8') : undefined;
}

/** Makes a folder, unless the stamp in it says that it is up to date. Then it waits for nobody.
 * @param {string} file the stamp's @param {string} stamp @param {() => Promise<void>} make */
export async function makeUnlessStamped(file, stamp, make) {
  if (readIfThere(file) === stamp) return;
  await exclusively(dirname(file), async () => {
    if (readIfThere(file) === stamp) return;
    rmSync(file, { force: true });
    await make();
    writeFileSync(file, stamp);
  });
}

/** @param {string[]} paths of the checkout @returns {string} */
export function digestOf(paths) {
  const hash = createHash('sha256');
  for (const file of filesUnder(paths)) hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
  return hash.digest('hex');
}

/** Makes a folder of the checkout, unless it was last made from the same inputs.
 * @param {string} output @param {string[]} inputs @param {(digest: string) => Promise<void>} make */
export function remake(output, inputs, make) {
  const digest = digestOf(inputs);
  return makeUnlessStamped(join(ROOT, output, '.inputs'), digest, () => make(digest));
}

/** Runs the task while no other set-up works on the same thing.
 * @template T @param {string} subject @param {() => Promise<T>} task @returns {Promise<T>} */
export async function exclusively(subject, task) {
  const lock = join(CACHE, 'locks', createHash('sha256').update(subject).digest('hex'));
  mkdirSync(dirname(lock), { recursive: true });
  for (let waits = 0; !acquire(lock); waits++) {
    if (waits === 10 && readIfThere(lock) !== String(process.pid))
      say(`Waiting for another set-up to finish with ${subject} (it holds ${lock})`);
    await sleep(200);
  }
  try {
    return await task();
  } finally {
    rmSync(lock, { force: true });
  }
}

/** @param {string} lock @returns {boolean} */
function acquire(lock) {
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
    return true;
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
  }
  try {
    const holder = Number(readFileSync(lock, 'utf8'));
    if (holder) process.kill(holder, 0);
    else if (Date.now() - statSync(lock).mtimeMs > 5_000) rmSync(lock, { force: true });
  } catch (error) {
    // Its holder has died.
    if (/** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH') rmSync(lock, { force: true });
  }
  return false;
}
