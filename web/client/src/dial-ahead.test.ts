import { generateKeyPair } from '@libp2p/crypto/keys';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, LISTEN, startNode } from '../../../e2e/support/libp2p.ts';
import type { NetworkInfo } from './core.ts';
import { dialAhead } from './dial-ahead.ts';
import type { Directory } from './directory.ts';
import { Links } from './links.ts';
import { CLIENT_PROTOCOL } from './transport.ts';
import { toHex } from './util.ts';

/** Has a relay's key, and counts its connections and streams. */
async function startServer() {
  const privateKey = await generateKeyPair('Ed25519');
  const node = await startNode({ ...LISTEN, privateKey });
  const seen = { connections: 0, streams: 0 };
  node.addEventListener('connection:open', () => seen.connections++);
  await node.handle(CLIENT_PROTOCOL, () => void seen.streams++);
  const address = String(node.getMultiaddrs()[0]).replace(/\/p2p\/.*/, '');
  return { node, seen, address, transport: toHex(privateKey.publicKey.raw) };
}

type Server = Awaited<ReturnType<typeof startServer>>;

const listing = (...servers: Server[]): Directory =>
  ({ addresses: Object.fromEntries(servers.map(({ address }, id) => [id, [address]])) }) as Directory;

/** `network.json` names the first server for the one relay, and the log has the second's key and address. */
async function linkAfterDialling(listed: Server, { transport, address }: Server): Promise<Links> {
  const [node, directory, closing] = [await startNode(), listing(listed), new AbortController()];
  onTestFinished(() => closing.abort());
  const early = dialAhead(node, directory, 1);
  expect((await early.get(0))?.remotePeer.equals(listed.node.peerId)).toBe(true);
  const info = { relays: [{ id: 0, transport, addresses: [address] }], maxResponse: 1_024 } as NetworkInfo;
  return new Links(node, info, directory, async () => directory, closing.signal, early);
}

test("an early connection that holds the relay's key is the one that is used", async () => {
  const relay = await startServer();
  const links = await linkAfterDialling(relay, relay);
  await eventually(() => expect([links.open.size, relay.seen.streams]).toEqual([1, 1]));
  expect(relay.seen.connections).toBe(1);
});

test('one that holds another key is not used, and is closed', async () => {
  const [stranger, relay] = [await startServer(), await startServer()];
  const links = await linkAfterDialling(stranger, relay);
  await eventually(() => expect([links.open.size, relay.seen.streams]).toEqual([1, 1]));
  await eventually(() => expect(stranger.node.getConnections()).toEqual([]));
  expect(stranger.seen.streams).toBe(0);
});

test('none is dialled where the relays are sampled', async () => {
  const relay = await startServer();
  expect(dialAhead(await startNode(), listing(relay, relay), 1).size).toBe(0);
});
