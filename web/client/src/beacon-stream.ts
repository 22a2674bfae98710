import { createParser } from 'eventsource-parser';
import { OstrakaError } from './errors.ts';
import { textOf, unreachable } from './http.ts';

/** Above the longest proof, in hex. */
const MAX_EVENT = 1 << 19;

/**
 * The data of each server-sent event. Ends when the signal aborts; throws `stale` when no event has come
 * for `patience` milliseconds, and `unreachable` when the stream breaks.
 */
export async function* events(url: URL, patience: number, signal?: AbortSignal): AsyncGenerator<string> {
  const connection = new AbortController();
  const hangUp = (): void => connection.abort();
  const silence = new OstrakaError(
    'stale',
    `${url.host} has sent no round for ${Math.round(patience / 1_000)} s`,
  );
  const wait = (): ReturnType<typeof setTimeout> => setTimeout(() => connection.abort(silence), patience);
  const arrived: string[] = [];
  const parser = createParser({ onEvent: ({ data }) => arrived.push(data) });
  let [timer, unparsed] = [wait(), 0];
  signal?.addEventListener('abort', hangUp);
  try {
    const response = await fetch(url, { signal: connection.signal });
    if (!response.ok) throw new Error(`status ${response.status}`);
    for await (const part of textOf(response)) {
      parser.feed(part);
      unparsed = arrived.length > 0 ? 0 : unparsed + part.length;
      if (unparsed > MAX_EVENT) throw new Error('an event is too long');
      for (const data of arrived.splice(0)) {
        // The time that the caller takes is not the server's.
        clearTimeout(timer);
        if (signal?.aborted) return;
        yield data;
        timer = wait();
      }
    }
    throw new Error('the stream ended');
  } catch (cause) {
    if (!signal?.aborted) throw connection.signal.reason === silence ? silence : unreachable(url, cause);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', hangUp);
    hangUp();
  }
}
