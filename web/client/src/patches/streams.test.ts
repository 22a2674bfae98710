import type { MessageStream } from '@libp2p/interface';
import { noise } from '@libp2p/noise';
import { multiaddrConnectionPair } from '@libp2p/utils';
import { yamux } from '@libp2p/yamux';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually, LISTEN, startNode } from '../../../../e2e/support/libp2p.ts';
import { cork, corkedNoise } from './noise-writes.ts';
import { setStreamLimit } from './yamux-stream-limit.ts';
import { quietYamux } from './yamux-window.ts';

afterEach(() => void vi.restoreAllMocks());

describe('noise-writes', () => {
  async function sendsLengthsAlone(encrypter) {
    const [server, client] = [
      await startNode(LISTEN),
      await startNode({ connectionEncrypters: [encrypter] }),
    ];
    await server.handle('/test', () => undefined);
    const send = vi.spyOn(WebSocket.prototype, 'send');
    await client.dialProtocol(server.getMultiaddrs(), '/test');
    expect(send).toHaveBeenCalled();
    return send.mock.calls.some(([message]) => message.byteLength === 2);
  }

  test('is needed', async () => expect(await sendsLengthsAlone(noise())).toBe(true));
  test('applies', async () => expect(await sendsLengthsAlone(corkedNoise())).toBe(false));

  function corked() {
    const written: number[][] = [];
    const stream = {
      status: 'open',
      send: (data: Uint8Array) => written.push([data[0], data.length]) > 0,
      close: async () => void written.push([]),
    };
    return { written, stream: cork(stream as unknown as MessageStream) };
  }

  test('the writes of one turn leave as one', async () => {
    const { written, stream } = corked();
    for (const first of [1, 2, 3]) stream.send(Uint8Array.of(first, 0));
    await vi.waitFor(() => expect(written).toEqual([[1, 6]]));
  });

  test('a large write and a close keep their place behind what is held', async () => {
    const { written, stream } = corked();
    stream.send(Uint8Array.of(1));
    stream.send(new Uint8Array(40_000).fill(2));
    stream.send(Uint8Array.of(3));
    await stream.close();
    expect(written).toEqual([[1, 1], [2, 40_000], [3, 1], []]);
  });
});

describe('yamux-window', () => {
  /** How many window updates without flags the receiver sends. */
  async function updatesFor(factory, sizes: number[]) {
    const ends = multiaddrConnectionPair({ delay: 0 });
    const [sender, receiver] = ends.map((end) => factory().createStreamMuxer(end));
    onTestFinished(() => {
      for (const end of ends) end.abort(new Error('the test is over'));
    });
    const send = vi.spyOn(ends[1], 'send');
    let missing = sizes.reduce((sum, size) => sum + size);
    receiver.addEventListener('stream', ({ detail }) =>
      detail.addEventListener('message', ({ data }) => {
        missing -= data.byteLength;
      }),
    );
    const stream = await sender.createStream();
    for (const size of sizes) stream.send(new Uint8Array(size));
    await eventually(() => expect(missing).toBe(0));
    return send.mock.calls
      .map(([frame]) => frame.subarray())
      .filter(([, type, , flags]) => type === 1 && flags === 0).length;
  }
  const small = Array(10).fill(1);

  test('is needed', async () => expect(await updatesFor(yamux(), small)).toBeGreaterThan(0));
  test('applies', async () => {
    expect(await updatesFor(quietYamux(1), small)).toBe(0);
    expect(await updatesFor(quietYamux(1), [1 << 20])).toBeGreaterThan(0);
  });
});

describe('yamux-stream-limit', () => {
  async function opensTwoStreams(limit?: number) {
    const [server, client] = [
      await startNode({ ...LISTEN, streamMuxers: [yamux({ maxInboundStreams: 1 })] }),
      await startNode(),
    ];
    await server.handle('/test', (_, connection) => limit && setStreamLimit(connection, limit), {
      maxInboundStreams: 2,
    });
    const connection = await client.dial(server.getMultiaddrs());
    await connection.newStream('/test');
    return connection.newStream('/test').then(
      () => true,
      () => false,
    );
  }

  test('is needed', async () => expect(await opensTwoStreams()).toBe(false));
  test('applies', async () => expect(await opensTwoStreams(2)).toBe(true));
});
