import { createLibp2p } from 'libp2p';
import { NetworkView } from 'ostraka/core';
import { Channel, CLIENT_PROTOCOL, dial, fromHex, libp2pOptions } from 'ostraka/transport';
import { freePort } from '../../relay/src/local/folder.ts';
import { readHome } from '../../relay/src/service/config.ts';
import { addressOf, createNode } from '../../relay/src/service/node.ts';
import type { Testnet } from './testnet.ts';

const SCALAR_BYTES = 32;
/** Longer than any refusal. */
const ROUND_BYTES = 256;

/**
 * Stands in front of a relay, with that relay's own transport key, for clients that ask only for rounds.
 * It passes each request on, and changes one bit of the answer's last share.
 */
export async function startForger({ local }: Testnet, relay: number) {
  const { config, keys } = readHome(local.relays[relay].folder);
  const view = new NetworkView(fromHex(local.directory.genesis));
  const info = view.info();
  view.free();
  const front = { ...config, port: await freePort() };
  const node = await createNode(front, keys);
  await node.handle(CLIENT_PROTOCOL, async (stream, connection) => {
    const client = new Channel(connection, stream, info.maxRequest);
    const back = await createLibp2p(libp2pOptions());
    try {
      const real = await dial(
        back,
        info.relays[relay],
        [addressOf(config)],
        CLIENT_PROTOCOL,
        info.maxResponse,
      );
      for (;;) {
        real.send(await client.read());
        const answer = await real.read();
        if (answer.length > ROUND_BYTES) answer[answer.length - SCALAR_BYTES] ^= 1;
        client.send(answer);
      }
    } catch {
      client.close();
    }
    await back.stop();
  });
  await node.start();
  return { address: addressOf(front), stop: async () => node.stop() };
}
