import { OstrakaError } from './errors.ts';
import { fetchText, fieldsOf, unreachable } from './http.ts';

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

const MAX_ADDRESSES = 8;

export function parseDirectory(text: string): Directory {
  const isAddressList = (list: unknown): boolean =>
    Array.isArray(list) && list.length <= MAX_ADDRESSES && list.every((item) => typeof item === 'string');
  const { version, genesis, addresses } = fieldsOf(text) as Partial<Directory>;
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
  const { status, text } = await fetchText(url, { cache: 'no-store' });
  if (status !== 200) throw unreachable(url, `status ${status}`);
  return parseDirectory(text);
}
