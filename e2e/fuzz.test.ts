/**
 * Every reader returns, or throws an `OstrakaError`, for any input. By default each gets a few fixed inputs.
 * `OSTRAKA_FUZZ_SECONDS=N` shares N seconds among them from a random seed, which `OSTRAKA_FUZZ_SEED` replays.
 */
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createContext, Script } from 'node:vm';
import { OstrakaError } from 'ostraka';
import { afterAll, test } from 'vitest';
import { Random } from './fuzz-mutations.ts';
import { cleanUp, READERS, type Reader } from './fuzz-readers.ts';
import { scratchFolder } from './support/testnet.ts';

const SECONDS = Number(process.env.OSTRAKA_FUZZ_SECONDS ?? 0);
const SEED = process.env.OSTRAKA_FUZZ_SEED ?? (SECONDS ? randomUUID().slice(0, 8) : 'ostraka');
const SHARE_MILLIS = (1_000 * SECONDS) / Object.keys(READERS).length;
const HANG_MILLIS = 60_000;
/** The engine's words, in an error that was caught and passed on as ours. */
const DISGUISED =
  /Cannot (read|convert|destructure)|is not (a function|iterable)|call stack|Invalid time|: unreachable$/;

const say = (line: string) => SECONDS && process.stdout.write(`${line}\n`);
say(`OSTRAKA_FUZZ_SEED=${SEED}`);

afterAll(cleanUp);

/** A test's timeout cannot end a loop that never yields, and a script's can. */
const [call, context] = [new Script('call()'), createContext()];

async function isAccepted({ read }: Reader, input: Buffer): Promise<boolean> {
  context.call = () => read(input);
  try {
    await call.runInContext(context, { timeout: HANG_MILLIS });
    return true;
  } catch (error) {
    if (error instanceof OstrakaError && error.message && !DISGUISED.test(error.message)) return false;
    const path = join(scratchFolder(), 'input');
    writeFileSync(path, input);
    throw new Error(`no clear refusal of ${path}, from the seed ${SEED}`, { cause: error });
  }
}

test.for(Object.keys(READERS))('%s', { timeout: SHARE_MILLIS + 3 * HANG_MILLIS }, async (name) => {
  const [reader, random] = [READERS[name], new Random(`${SEED}/${name}`)];
  const samples = reader.samples.map((sample) => Buffer.from(sample));
  for (const sample of samples) await reader.read(sample);

  const end = performance.now() + SHARE_MILLIS;
  let [inputs, accepted, slowest] = [0, 0, 0];
  for (; SECONDS ? performance.now() < end : inputs < reader.rounds; inputs++) {
    const [input, start] = [reader.mutate(random, random.pick(samples)), performance.now()];
    if (await isAccepted(reader, input)) accepted++;
    slowest = Math.max(slowest, performance.now() - start);
  }
  say(`${name}: ${inputs} inputs, ${accepted} accepted, the slowest in ${Math.round(slowest)} ms`);
});
