import { EventEmitter } from 'node:events';
import { generateKeyPair } from '@libp2p/crypto/keys';
import { peerIdFromPrivateKey } from '@libp2p/peer-id';
import { streamPair } from '@libp2p/utils';
import { Channel } from 'ostraka/transport';
import { afterEach, expect, test, vi } from 'vitest';
import { BeaconRoutes } from './beacon-routes.ts';
import { Circuits } from './circuits.ts';

// Fake timers do not reach this module, and a real turn would outlast any fake second.
vi.mock('node:timers/promises', async (original) => ({
  ...(await original()),
  setImmediate: async () => undefined,
}));
afterEach(() => void vi.useRealTimers());

test("the beacon's streams together get about 1,000 past rounds a second", async () => {
  vi.useFakeTimers();
  const routes = new BeaconRoutes({}, '', { latest: () => 1_000, round: (round) => ({ round }) });
  let rounds = 0;
  const responses = [1, 2, 3, 4].map(() =>
    Object.assign(new EventEmitter(), {
      writeHead: () => undefined,
      write(text: string) {
        if (text.startsWith('id:')) rounds++;
        return true;
      },
    }),
  );
  const request = { url: '/beacon/stream?from=1', headers: {}, socket: { remoteAddress: '127.0.0.1' } };
  const served = responses.map((response) => routes.serve(request, response));
  await vi.advanceTimersByTimeAsync(1_000);
  expect(rounds).toBeLessThan(3_100);
  await vi.advanceTimersByTimeAsync(1_000);
  expect(rounds).toBe(4_000);
  for (const response of responses) response.emit('close');
  await Promise.all(served);
});

test('a seat gets eight answers to its pings at once, and then four a second', async () => {
  const [near, far] = await streamPair({ delay: 0 });
  const remotePeer = peerIdFromPrivateKey(await generateKeyPair('Ed25519'));
  const connection = { remotePeer, muxer: {}, close: async () => undefined };
  const node = { handle: vi.fn(), use: vi.fn(), getConnections: () => [] };
  await new Circuits(() => true).listen(node);
  const answers = vi.spyOn(far, 'send');
  vi.useFakeTimers();
  node.handle.mock.calls[0][1](far, connection);
  const seat = new Channel(connection, near, 64);
  seat.send(new Uint8Array(32));
  for (let pings = 0; pings < 20; pings++) seat.send(Uint8Array.of(0));
  await vi.advanceTimersByTimeAsync(100);
  expect(answers).toHaveBeenCalledTimes(9);
  await vi.advanceTimersByTimeAsync(1_000);
  expect(answers).toHaveBeenCalledTimes(13);
});
