/** A TCP proxy on loopback that delays both directions. Like the simulator, it has no loss and no limit on bandwidth. */
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOST } from '../../relay/src/local/folder.ts';

/** Running totals, which proxies may share. */
export interface Carried {
  bytes: number;
  chunks: number;
  /** By how much the chunks were held longer than they should have been. */
  lateMillis: number;
}

export interface DelayProxy extends Disposable {
  port: number;
}

function forward(from: Socket, to: Socket, delayMillis: () => number, carried: Carried): void {
  let queue = Promise.resolve();
  const later = (act: (lateMillis: number) => void): void => {
    const due = performance.now() + delayMillis();
    queue = queue.then(async () => {
      const left = Math.round(due - performance.now());
      if (left > 0) await sleep(left);
      act(performance.now() - due);
    });
  };
  from.on('data', (chunk: Buffer) =>
    later((lateMillis) => {
      to.write(chunk);
      carried.bytes += chunk.length;
      carried.chunks++;
      carried.lateMillis += lateMillis;
    }),
  );
  from.on('error', () => undefined).once('close', () => later(() => to.destroySoon()));
}

/** Its connections last as long as both their ends. */
export async function startDelayProxy(
  target: number,
  delayMillis: () => number,
  carried: Carried,
): Promise<DelayProxy> {
  const server = createServer({ noDelay: true }, (near) => {
    const far = connect({ host: HOST, port: target, noDelay: true });
    forward(near, far, delayMillis, carried);
    forward(far, near, delayMillis, carried);
  });
  await once(server.listen(0, HOST), 'listening');
  return { port: (server.address() as AddressInfo).port, [Symbol.dispose]: () => void server.close() };
}
