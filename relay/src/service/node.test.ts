import { once } from 'node:events';
import { connect } from 'node:net';
import { networkInterfaces } from 'node:os';
import { CLIENT_PROTOCOL } from 'ostraka/transport';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hasOwnNetwork } from '../../../e2e/support/hosts.ts';
import { eventually, startNode } from '../../../e2e/support/libp2p.ts';
import { UPGRADE } from '../../../e2e/support/raw-http.ts';
import { until } from '../../../e2e/support/testnet.ts';
import { freePort } from '../local/folder.ts';
import { REQUEST_MILLIS } from './http.ts';
import { newKeys } from './keys.ts';
import { createNode } from './node.ts';

test('one address cannot hold more silent sockets than its allowance, and gets them back', async () => {
  const node = await createNode({ host: '127.0.0.1', port: 0, connectionsPerAddress: 6 }, newKeys());
  await node.start();
  const port = Number(node.getMultiaddrs()[0].toString().split('/')[4]);
  const open = (count: number) =>
    Array.from({ length: count }, () =>
      connect(port, '127.0.0.1')
        .on('error', () => {})
        .resume(),
    );
  const sockets = open(100);
  onTestFinished(async () => {
    for (const socket of sockets) socket.destroy();
    await node.stop();
  });
  await until(() => sockets.filter((socket) => socket.closed).length === 30);

  for (const socket of sockets) socket.destroy();
  await until(async () => {
    const [socket] = open(1);
    sockets.push(socket.end('GET / HTTP/1.1\r\nHost: relay\r\n\r\n'));
    await once(socket, 'close').catch(() => {});
    return socket.bytesRead > 0;
  });
  expect(sockets.at(-1).bytesRead).toBeGreaterThan(0);
});

test('it keeps no record of the clients that have left', async () => {
  const node = await createNode({ host: '127.0.0.1', port: 0 }, newKeys());
  await node.handle(CLIENT_PROTOCOL, () => undefined);
  await node.start();
  onTestFinished(() => node.stop());
  const clients = await Promise.all(Array.from({ length: 5 }, () => startNode()));
  for (const client of clients) await client.dialProtocol(node.getMultiaddrs(), CLIENT_PROTOCOL);
  await eventually(async () => expect(await node.peerStore.all()).toHaveLength(5));

  for (const client of clients) await client.stop();
  await eventually(async () => expect(await node.peerStore.all()).toHaveLength(0));
});

const hasIPv6 = Object.values(networkInterfaces()).some((all) =>
  all.some(({ address }) => address === '::1'),
);

test.runIf(hasIPv6 && hasOwnNetwork)(
  'on :: it takes both families, and drops only sockets that do not become WebSockets',
  async () => {
    const port = await freePort();
    const node = await createNode({ host: '::', port }, newKeys());
    await node.start();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const silent = ['127.0.0.1', '::1'].map((host) => connect(port, host).resume());
    onTestFinished(async () => {
      vi.useRealTimers();
      await node.stop();
    });
    await Promise.all(silent.map((socket) => once(socket, 'connect')));
    const upgraded = connect(port, '127.0.0.1');
    upgraded.write(`GET / HTTP/1.1\r\nHost: relay\r\n${UPGRADE.join('\r\n')}\r\n\r\n`);
    expect(String(await once(upgraded, 'data'))).toContain('101 Switching');

    vi.advanceTimersByTime(REQUEST_MILLIS);
    await Promise.all(silent.map((socket) => once(socket, 'close')));
    // A masked ping, which only an open WebSocket answers.
    upgraded.write(Buffer.from('898000000000', 'hex'));
    expect((await once(upgraded, 'data'))[0][0]).toBe(0x8a);
    upgraded.destroy();
  },
);
