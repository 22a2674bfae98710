import type { Libp2p } from 'libp2p';
import { describe, expect, test } from 'vitest';
import { eventually, LISTEN, startNode } from '../../../../e2e/support/libp2p.ts';
import { forgetDeparted } from './peer-store.ts';

const PROTOCOL = '/test/1';

async function visit(node: Libp2p): Promise<Libp2p> {
  await node.handle(PROTOCOL, () => undefined, { force: true });
  const visitor = await startNode();
  await visitor.dialProtocol(node.getMultiaddrs(), PROTOCOL);
  await eventually(async () => expect(await node.peerStore.has(visitor.peerId)).toBe(true));
  return visitor;
}

async function leave(node: Libp2p, visitor: Libp2p): Promise<void> {
  await visitor.stop();
  await eventually(() => expect(node.getConnections(visitor.peerId)).toEqual([]));
}

const known = async (node: Libp2p): Promise<string[]> =>
  (await node.peerStore.all()).map(({ id }) => id.toString()).sort();

describe('peer-store', () => {
  test('is needed', async () => {
    const node = await startNode(LISTEN);
    for (let count = 0; count < 3; count++) await leave(node, await visit(node));
    expect(await known(node)).toHaveLength(3);
  });

  test('applies', async () => {
    const node = await startNode(LISTEN);
    forgetDeparted(node);
    const [staying, tagged, passing] = [await visit(node), await visit(node), await visit(node)];
    const kept = [staying, tagged].map(({ peerId }) => peerId.toString()).sort();
    await node.peerStore.merge(tagged.peerId, { tags: { committee: { value: 100 } } });
    for (const visitor of [tagged, passing]) await leave(node, visitor);
    await eventually(async () => expect(await known(node)).toEqual(kept));

    await node.peerStore.merge(passing.peerId, { protocols: [PROTOCOL] });
    await eventually(async () => expect(await known(node)).toEqual(kept));
  });
});
