/** Builds core/fuzz with coverage counters, which needs a C++ compiler, and fuzzes each decoder in turn. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, foreground, probe, say, step } from './shell.mjs';

/** What cargo-fuzz passes, less the sanitiser, which needs a nightly compiler. */
const FLAGS = [
  '-Cpasses=sancov-module',
  '-Cllvm-args=-sanitizer-coverage-level=4',
  '-Cllvm-args=-sanitizer-coverage-inline-8bit-counters',
  '-Cllvm-args=-sanitizer-coverage-pc-table',
  '-Cllvm-args=-sanitizer-coverage-trace-compares',
];

/** @param {string[]} args the seconds for each decoder, and which ones @returns {Promise<number>} */
export async function fuzz([seconds = '60', ...chosen]) {
  const [folder, host] = [join(CACHE, 'fuzz'), probe('rustc', '--print', 'host-tuple') ?? ''];
  if (!/^[1-9]\d*$/.test(seconds)) throw new Error('usage: fuzz [SECONDS [DECODER...]]');
  // With a target named, build scripts get no counters.
  process.env.CARGO_ENCODED_RUSTFLAGS = FLAGS.join('\x1f');
  const build = ['build', '--release', '--locked', '--target', host, '--target-dir', folder];
  await step('cargo', [...build, '--manifest-path', 'core/fuzz/Cargo.toml']);
  const program = join(folder, host, 'release/ostraka-fuzz');
  const known = probe(program)?.split('\n') ?? [];
  if (known.length === 0 || !chosen.every((name) => known.includes(name)))
    throw new Error(`The decoders are ${known.join(', ')}.`);
  let failures = 0;
  for (const name of chosen.length > 0 ? chosen : known) {
    const corpus = join(folder, 'corpus', name);
    mkdirSync(corpus, { recursive: true });
    Object.assign(process.env, { OSTRAKA_DECODER: name, OSTRAKA_CORPUS: corpus });
    say(`Fuzzing ${name} for ${seconds} s`);
    const options = [`-max_total_time=${seconds}`, '-timeout=20', '-verbosity=0', '-print_final_stats=1'];
    if (await foreground(program, [...options, `-artifact_prefix=${join(folder, name)}-`, corpus]))
      failures++;
  }
  return Math.min(failures, 1);
}
