/** The listener of `@libp2p/websockets` buffers a frame of up to 100 MiB from anyone, and has no option for less. */
import type { Servers } from './listener.ts';

/** Noise never sends more than 64 KiB at once. */
const MAX_FRAME = 128 << 10;

export function limitFrames({ wsServer }: Servers): void {
  wsServer.options.maxPayload = MAX_FRAME;
}
