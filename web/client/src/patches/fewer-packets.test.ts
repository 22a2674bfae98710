import type { MessageStream } from '@libp2p/interface';
import { expect, test, vi } from 'vitest';
import { cork } from './fewer-packets.ts';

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
