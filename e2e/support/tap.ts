import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { HOST } from '../../relay/src/local/folder.ts';

/** Stands in front of a relay's address. While it is muted the relay hears its clients, and they hear nothing. */
export async function startTap(address: string) {
  const port = Number(/tcp\/(\d+)/.exec(address)[1]);
  const sockets = new Set<Socket>();
  let isMuted = false;
  const server = createServer((client) => {
    const relay = connect(port, HOST);
    client.pipe(relay);
    relay.on('data', (bytes) => isMuted || client.write(bytes));
    for (const socket of [client, relay]) {
      sockets.add(socket);
      socket.on('error', () => undefined);
      socket.on('close', () => {
        sockets.delete(socket);
        for (const end of [client, relay]) end.destroy();
      });
    }
  });
  await once(server.listen(0, HOST), 'listening');
  const cut = () => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    address: address.replace(`tcp/${port}`, `tcp/${(server.address() as AddressInfo).port}`),
    mute() {
      isMuted = true;
    },
    /** The connections that have lost bytes are cut, and new ones work. */
    mend() {
      isMuted = false;
      cut();
    },
    stop() {
      server.close();
      cut();
    },
  };
}
