import { type Audited, Auditor, type AuditStep, load, type RecordEntry } from './core.ts';
import { OstrakaError } from './errors.ts';
import { sleep } from './util.ts';

const SLICE_BYTES = 256 << 10;

export type RecordSource = Uint8Array | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

export interface VerifyOptions {
  /** Anyone can found a network. Without its id, compare the result's `network` with one that you trust. */
  network?: string | undefined;
  /** Told the step under way, and how many bytes have been read. */
  onProgress?: (step: AuditStep, bytes: number) => void;
  signal?: AbortSignal;
}

/** A record that passed every check. It holds an index of the ballots until it is closed. */
export interface VerifiedRecord extends Audited {
  /** Where the ballot with this receipt code is, if the record holds it. Case and spaces are ignored. */
  find(code: string): RecordEntry | undefined;
  close(): void;
}

/** Checks a poll's record offline and counts it. Throws `false-record` with the message "step: cause". */
export async function verifyRecord(
  source: RecordSource,
  { network, onProgress, signal }: VerifyOptions = {},
): Promise<VerifiedRecord> {
  await load();
  const auditor = new Auditor(network);
  try {
    let read = 0;
    for await (const chunk of chunksOf(source)) {
      for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
        // Lets an abort be heard within a large chunk.
        if (at > 0) await sleep(0);
        signal?.throwIfAborted();
        const slice = chunk.subarray(at, at + SLICE_BYTES);
        const step = auditor.push(slice);
        read += slice.length;
        onProgress?.(step, read);
      }
    }
    signal?.throwIfAborted();
    return withIndex(auditor.finish(), auditor);
  } catch (error) {
    auditor.free();
    throw error;
  }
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

async function* chunksOf(source: RecordSource): AsyncIterable<Uint8Array> {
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
