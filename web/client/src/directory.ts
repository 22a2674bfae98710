import { messageOf, OstrakaError } from './errors.ts';

/**
 * The file `network.json`, served beside the pages. It needs no trust: the genesis is checked against
 * the network id, and each relay proves its key when dialled.
 */
export interface Directory {
  version: 1;
  /** In hex. */
  genesis: string;
  /** Each relay's libp2p addresses, by its number. */
  addresses: Record<string, string[]>;
}

const MAX_BYTES = 1 << 20;
const MAX_ADDRESSES = 8;

export function parseDirectory(text: string): Directory {
  let value: Partial<Directory> | null = null;
  try {
    value = JSON.parse(text);
  } catch {
    // Reported below, with every other wrong shape.
  }
  const isAddressList = (list: unknown): boolean =>
    Array.isArray(list) && list.length <= MAX_ADDRESSES && list.every((item) => typeof item === 'string');
  const { version, genesis, addresses } = value ?? {};
  if (version !== 1 || typeof genesis !== 'string' || !/^[0-9a-f]+$/.test(genesis)) {
    throw new OstrakaError('invalid-input', 'network.json is not a network description of version 1');
  }
  if (typeof addresses !== 'object' || addresses === null || !Object.values(addresses).every(isAddressList)) {
    throw new OstrakaError(
      'invalid-input',
      `network.json must list up to ${MAX_ADDRESSES} addresses for each relay`,
    );
  }
  return { version, genesis, addresses };
}

export async function fetchDirectory(base: string | URL): Promise<Directory> {
  const url = new URL('network.json', base);
  let text = '';
  try {
    const response = await fetch(url, { cache: 'no-store', signal: AbortSignal.timeout(10_000) });
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      text += part.value;
      if (text.length > MAX_BYTES) {
        await reader.cancel();
        throw new Error(`it is longer than ${MAX_BYTES} bytes`);
      }
    }
  } catch (cause) {
    throw new OstrakaError('unreachable', `cannot fetch ${url}: ${messageOf(cause)}`, { cause });
  }
  return parseDirectory(text);
}
