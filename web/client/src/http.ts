/** Reading from web servers that are not trusted to be brief or quick. */
import { messageOf, OstrakaError } from './errors.ts';

const MAX_BYTES = 1 << 20;
const ANSWER_MILLIS = 10_000;

/** Throws `unreachable` unless a whole answer comes in time, whatever its status. */
export async function fetchText(url: URL, init?: RequestInit): Promise<{ status: number; text: string }> {
  try {
    const response = await fetch(url, { ...init, signal: AbortSignal.timeout(ANSWER_MILLIS) });
    let text = '';
    for await (const part of textOf(response)) {
      text += part;
      if (text.length > MAX_BYTES) throw new Error(`it is longer than ${MAX_BYTES} bytes`);
    }
    return { status: response.status, text };
  } catch (cause) {
    throw unreachable(url, cause);
  }
}

/** The body as it comes. Leaving early cancels it. */
export function textOf({ body }: Response): AsyncGenerator<string> {
  return partsOf(body?.pipeThrough(new TextDecoderStream()));
}

export async function* partsOf<Part>(stream: ReadableStream<Part> | null | undefined): AsyncGenerator<Part> {
  const reader = stream?.getReader();
  try {
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) yield part.value;
  } finally {
    await reader?.cancel().catch(() => undefined);
  }
}

export function unreachable(url: URL, cause: unknown): OstrakaError {
  // Node says only "fetch failed", and keeps the reason in the cause.
  const reason = messageOf((cause instanceof TypeError && cause.cause) || cause);
  return new OstrakaError('unreachable', `cannot fetch ${url}: ${reason}`, { cause });
}

/** The fields of a JSON object, and none for any other text. */
export function fieldsOf(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}
