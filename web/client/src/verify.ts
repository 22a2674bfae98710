import { audit, type VerifyOptions } from './audit/run.ts';
import {
  type Audited,
  type Auditor,
  checkMinutes,
  isMinutes,
  load,
  type RecordEntry,
  roomLimits,
  type VerifiedMinutes,
} from './core.ts';
import { OstrakaError } from './errors.ts';

const SLICE_BYTES = 256 << 10;
const MAGIC_BYTES = 16;

export type RecordSource = Uint8Array | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** A record that passed every check. It holds an index of the ballots until it is closed. */
export interface VerifiedRecord extends Audited {
  /** Where the ballot with this receipt code is, if the record holds it. Case and spaces are ignored. */
  find(code: string): RecordEntry | undefined;
  close(): void;
}

/** Checks a poll's record offline and counts it. Throws `false-record` with the message "step: cause". */
export async function verifyRecord(
  source: RecordSource,
  options: VerifyOptions = {},
): Promise<VerifiedRecord> {
  await load();
  const auditor = await audit(slicesOf(source), options);
  try {
    return withIndex(auditor.finish(), auditor);
  } catch (error) {
    auditor.free();
    throw error;
  }
}

/** Checks a meeting's minutes offline, and counts each motion. Throws as `verifyRecord` does. */
export async function verifyMinutes(
  source: RecordSource,
  { network, signal }: VerifyOptions = {},
): Promise<VerifiedMinutes> {
  await load();
  const [chunks, limit]: [Uint8Array[], number] = [[], roomLimits().minutesBytes];
  let size = 0;
  for await (const chunk of chunksOf(source)) {
    signal?.throwIfAborted();
    size += chunk.length;
    if (size > limit)
      throw new OstrakaError('false-record', `format: minutes have at most ${limit >>> 20} MiB`);
    chunks.push(chunk);
  }
  return checkMinutes(joined(chunks), network);
}

/** Tells a record from minutes by its first bytes, and checks it. Only minutes have `room`. */
export async function verifyAny(
  source: RecordSource,
  options: VerifyOptions = {},
): Promise<VerifiedRecord | VerifiedMinutes> {
  await load();
  const chunks = chunksOf(source);
  let start: Uint8Array = new Uint8Array();
  while (start.length < MAGIC_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    start = start.length === 0 ? next.value : joined([start, next.value]);
  }
  async function* whole(): AsyncIterable<Uint8Array> {
    yield start;
    yield* chunks;
  }
  const verify = isMinutes(start.subarray(0, MAGIC_BYTES)) ? verifyMinutes : verifyRecord;
  return verify(whole(), options).finally(() => chunks.return(undefined));
}

function joined(chunks: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}

function withIndex(audited: Audited, auditor: Auditor): VerifiedRecord {
  let isOpen = true;
  return {
    ...audited,
    find(code) {
      if (!isOpen) throw new OstrakaError('closed', 'the record was closed');
      return auditor.find(code.replace(/\s/g, ''));
    },
    close() {
      if (isOpen) auditor.free();
      isOpen = false;
    },
  };
}

async function* slicesOf(source: RecordSource): AsyncGenerator<Uint8Array> {
  for await (const chunk of chunksOf(source)) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) yield chunk.subarray(at, at + SLICE_BYTES);
  }
}

async function* chunksOf(source: RecordSource): AsyncGenerator<Uint8Array> {
  if (source instanceof Uint8Array) {
    yield source;
  } else if (source instanceof Blob) {
    for (let at = 0; at < source.size; at += SLICE_BYTES) {
      yield new Uint8Array(await source.slice(at, at + SLICE_BYTES).arrayBuffer());
    }
  } else if ('getReader' in source) {
    // Safari cannot iterate over a stream.
    const reader = source.getReader();
    try {
      for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
    } finally {
      await reader.cancel().catch(() => undefined);
    }
  } else {
    yield* source;
  }
}
