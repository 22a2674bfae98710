import { multiaddr } from '@multiformats/multiaddr';
import { NetworkView } from './core.ts';
import { messageOf, OstrakaError } from './errors.ts';
import { fetchText, unreachable } from './http.ts';
import { fromHex } from './util.ts';

/**
 * The file `network.json`, served beside the pages. It needs no trust: the genesis is checked against
 * the network id, and each relay proves its key when dialled.
 */
export interface Directory {
  version: 1;
  /** In hex. */
  genesis: string;
  /** Libp2p addresses, by the relay's number. Those of later relays are also on the log. */
  addresses: Record<string, string[]>;
  /** The proof of a later committee than the founders', in hex. Relays keep it up to date. */
  committee?: string;
  /** The STUN and TURN servers that rooms use. None by default. */
  iceServers?: IceServer[];
}

export interface IceServer {
  urls: string | string[];
  /** TURN needs both. */
  username?: string;
  credential?: string;
}

const MAX_ADDRESSES = 8;
const MAX_ICE_SERVERS = 4;
const MAX_ICE_URLS = 4;
const MAX_ICE_TEXT = 256;
/** RFC 7064 and RFC 7065. A browser makes no peer connection at all if one URL is malformed. */
const ICE_URL = /^(stun|turns?):(?:[a-z0-9.-]+|\[[0-9a-f:.]+\])(?::(\d{1,5}))?(\?transport=(?:udp|tcp))?$/;

export function parseDirectory(text: string): Directory {
  const isAddressList = (list: unknown): boolean =>
    Array.isArray(list) && list.length <= MAX_ADDRESSES && list.every((item) => typeof item === 'string');
  const { version, genesis, addresses, committee, iceServers } = fieldsIn(text);
  if (version !== 1)
    throw new OstrakaError('invalid-input', 'network.json is not a network description of version 1');
  if (!isHex(genesis))
    throw new OstrakaError(
      'invalid-input',
      'in network.json, "genesis" must be whole bytes in lower-case hex',
    );
  if (typeof addresses !== 'object' || addresses === null || !Object.values(addresses).every(isAddressList)) {
    throw new OstrakaError(
      'invalid-input',
      `network.json must list up to ${MAX_ADDRESSES} addresses for each relay`,
    );
  }
  const wrong = Object.values(addresses)
    .flat()
    .find((address) => !isAddress(address));
  if (wrong !== undefined) {
    throw new OstrakaError(
      'invalid-input',
      `in network.json, "${wrong.slice(0, 60)}" is not an address like /dns/relay.example.org/tcp/443/tls/ws`,
    );
  }
  if (committee !== undefined && !isHex(committee))
    throw new OstrakaError('invalid-input', 'in network.json, "committee" must be in hex');
  const directory: Directory = { version, genesis, addresses, ...(committee && { committee }) };
  if (iceServers === undefined) return directory;
  if (!Array.isArray(iceServers) || iceServers.length > MAX_ICE_SERVERS)
    throw new OstrakaError('invalid-input', `network.json may list up to ${MAX_ICE_SERVERS} iceServers`);
  return { ...directory, iceServers: iceServers.map(parseIceServer) };
}

function fieldsIn(text: string): Partial<Directory> {
  try {
    return JSON.parse(text) ?? {};
  } catch (error) {
    const place = / \(line \d+ column \d+\)$/.exec(messageOf(error))?.[0] ?? '';
    // Many hosts answer with their home page for a file that they lack.
    const cause = /^\s*</.test(text)
      ? 'is a web page, and not JSON; check that the file is beside the pages'
      : text.trim()
        ? `is not valid JSON${place}`
        : 'is empty';
    throw new OstrakaError('invalid-input', `network.json ${cause}`);
  }
}

function isHex(text: unknown): text is string {
  return typeof text === 'string' && text.length % 2 === 0 && /^[0-9a-f]+$/.test(text);
}

/** One that is not would keep the relay from being dialled at any of its addresses. */
function isAddress(text: string): boolean {
  try {
    return multiaddr(text).getComponents().length > 0;
  } catch {
    return false;
  }
}

function parseIceServer(server: Partial<IceServer> | null): IceServer {
  const { urls = [], username, credential } = server ?? {};
  const list = [urls].flat();
  if (list.length === 0 || list.length > MAX_ICE_URLS || !list.every(isIceUrl)) {
    throw new OstrakaError(
      'invalid-input',
      `in network.json, each of iceServers must have 1 to ${MAX_ICE_URLS} urls like stun:host:port, turn:host:port or turns:host:port`,
    );
  }
  const needsLogin = list.some((url) => url.startsWith('turn'));
  if (!needsLogin && username === undefined && credential === undefined) return { urls };
  if (!isIceText(username) || !isIceText(credential)) {
    throw new OstrakaError(
      'invalid-input',
      `in network.json, a TURN server needs a username and a credential of 1 to ${MAX_ICE_TEXT} characters`,
    );
  }
  return { urls, username, credential };
}

function isIceText(text: unknown): text is string {
  return typeof text === 'string' && text.length > 0 && text.length <= MAX_ICE_TEXT;
}

function isIceUrl(url: unknown): boolean {
  const [, scheme, port = '3478', query] = (isIceText(url) && ICE_URL.exec(url)) || [];
  return scheme !== undefined && Number(port) > 0 && Number(port) < 65_536 && !(scheme === 'stun' && query);
}

/** Checks the genesis and the committee, and that they are the expected network's. The core must be loaded. */
export function viewOf({ genesis, committee }: Directory, expected?: string): NetworkView {
  const view = new NetworkView(fromHex(genesis), expected);
  try {
    if (committee) view.learn(committee);
    return view;
  } catch {
    view.free();
    throw new OstrakaError(
      'invalid-input',
      'in network.json, "committee" is not one that this network sealed',
    );
  }
}

export async function fetchDirectory(base: string | URL): Promise<Directory> {
  const url = new URL('network.json', base);
  const { status, text } = await fetchText(url, { cache: 'no-store' });
  if (status !== 200) throw unreachable(url, `status ${status}`);
  return parseDirectory(text);
}
