/** Reading a file that is to be verified, however it is handed over. */
const SLICE_BYTES = 256 << 10;
const START_BYTES = 16;

export type RecordSource = Uint8Array | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;

/** Hands the whole source to `read`, with its first 16 bytes. */
export async function peeking<T>(
  source: RecordSource,
  read: (start: Uint8Array, whole: RecordSource) => Promise<T>,
): Promise<T> {
  if (source instanceof Blob)
    return read(new Uint8Array(await source.slice(0, START_BYTES).arrayBuffer()), source);
  const chunks = chunksOf(source);
  let start: Uint8Array = new Uint8Array();
  while (start.length < START_BYTES) {
    const next = await chunks.next();
    if (next.done) break;
    start = start.length === 0 ? next.value : joined([start, next.value]);
  }
  async function* whole(): AsyncIterable<Uint8Array> {
    yield start;
    yield* chunks;
  }
  return read(start.subarray(0, START_BYTES), whole()).finally(() => chunks.return(undefined));
}

/** Nothing if the source has more bytes than the limit. */
export async function bytesOf(
  source: RecordSource,
  limit: number,
  signal: AbortSignal | undefined,
): Promise<Uint8Array | undefined> {
  if (source instanceof Blob && source.size > limit) return undefined;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(source)) {
    signal?.throwIfAborted();
    size += chunk.length;
    if (size > limit) return undefined;
    chunks.push(chunk);
  }
  return joined(chunks);
}

export async function* slicesOf(source: RecordSource): AsyncGenerator<Uint8Array> {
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

function joined(chunks: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
