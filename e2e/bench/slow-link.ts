/** A SOCKS5 proxy (RFC 1928) to this machine's ports, whose connections all share one slow link. */
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { HOST } from '../../relay/src/local/folder.ts';

const SEGMENT_BYTES = 1_460;
const NO_LOGIN = Uint8Array.of(5, 0);
const CONNECTED = Uint8Array.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0);
/** Chromium gives even an address as a name. The port follows. */
const CONNECT_TO_HOST = Buffer.from([5, 1, 0, 3, HOST.length, ...Buffer.from(HOST)]);

export interface LinkSpeed {
  /** Of TCP's payload, each way. */
  bitsPerSecond: number;
  roundTripMillis: number;
}

export interface SlowLink extends Disposable {
  proxy: string;
  receivedBytes(): number;
}

async function sleepUntil(time: number): Promise<void> {
  const millis = time - performance.now();
  if (millis > 0) await sleep(millis);
}

/** One way of the link. Connections take turns by the segment, on a clock of its own, so late timers cost no bandwidth. */
class Direction {
  bytes = 0;
  readonly #speed: LinkSpeed;
  #freeAt = 0;

  constructor(speed: LinkSpeed) {
    this.#speed = speed;
  }

  carry(from: Socket, to: Socket): void {
    let [sending, arriving] = [Promise.resolve(), Promise.resolve()];
    const send = (length: number, arrive: () => void): void => {
      const offeredAt = performance.now();
      sending = sending.then(() => {
        if (to.destroyed) return;
        this.#freeAt = Math.max(this.#freeAt, offeredAt) + (8_000 * length) / this.#speed.bitsPerSecond;
        const arrivesAt = this.#freeAt + this.#speed.roundTripMillis / 2;
        arriving = arriving.then(() => sleepUntil(arrivesAt)).then(arrive);
        return sleepUntil(this.#freeAt);
      });
    };
    from.on('data', (data: Buffer) => {
      for (let at = 0; at < data.length; at += SEGMENT_BYTES) {
        const segment = data.subarray(at, at + SEGMENT_BYTES);
        send(segment.length, () => {
          this.bytes += segment.length;
          to.write(segment);
        });
      }
    });
    from.once('close', () => send(0, () => to.end()));
  }
}

export async function startSlowLink(speed: LinkSpeed): Promise<SlowLink> {
  const [up, down] = [new Direction(speed), new Direction(speed)];
  const sockets = new Set<Socket>();
  const own = (socket: Socket): Socket => {
    sockets.add(socket);
    return socket.setNoDelay().on('error', () => socket.destroy());
  };
  const serve = async (near: Socket): Promise<void> => {
    await once(near, 'data');
    near.write(NO_LOGIN);
    const [request]: Buffer[] = await once(near, 'data');
    if (!request.subarray(0, -2).equals(CONNECT_TO_HOST)) return void near.destroy();
    // TCP's handshake.
    await sleep(speed.roundTripMillis);
    if (near.destroyed) return;
    const far = own(connect(request.readUInt16BE(CONNECT_TO_HOST.length), HOST));
    near.write(CONNECTED);
    up.carry(near, far);
    down.carry(far, near);
  };
  const server = createServer((near) => serve(own(near)).catch(() => near.destroy()));
  await once(server.listen(0, HOST), 'listening');
  return {
    proxy: `socks5://${HOST}:${(server.address() as AddressInfo).port}`,
    receivedBytes: () => down.bytes,
    [Symbol.dispose]() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
