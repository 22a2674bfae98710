import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../../e2e/support/testnet.ts';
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
