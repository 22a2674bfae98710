import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { connect as tcp } from 'node:net';
import { join } from 'node:path';
import { createLibp2p } from 'libp2p';
import { connect, type Form, verifyRecord } from 'ostraka';
import { NetworkView } from 'ostraka/core';
import { Channel, CLIENT_PROTOCOL, dial, fromHex, libp2pOptions, RELAY_PROTOCOL } from 'ostraka/transport';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { freePort, HOST, prepareFolder } from '../relay/src/local/folder.ts';
import { LocalRelay } from '../relay/src/local/network.ts';
import { readConfig } from '../relay/src/service/config.ts';
import { readKeys, transportKey } from '../relay/src/service/keys.ts';
import { addressOf, createNode } from '../relay/src/service/node.ts';
import { choice, scratchFolder, startTestnet, type Testnet, until, YES_NO } from './support/testnet.ts';

let net: Testnet;
// The last relay first starts when the others have made the keys, and they have restarted since.
beforeAll(async () => {
  const dir = scratchFolder();
  const founders = (await prepareFolder(dir, {})).relays.slice(0, -1).map((relay) => new LocalRelay(relay));
  try {
    for (const relay of founders) relay.start();
    await Promise.all(founders.map((relay) => relay.ready()));
  } finally {
    await Promise.all(founders.map((relay) => relay.stop()));
  }
  net = await startTestnet({}, dir);
});
afterAll(() => net.stop());

/** The relays whose files hold the text. */
function holders(text: string) {
  return net.local.relays.filter(({ folder }) =>
    readdirSync(folder).some((name) => readFileSync(join(folder, name)).includes(text)),
  );
}

test('a relay that was down for the whole first start gets its key shares', async () => {
  await until(async () => (await net.local.relays[3].health())?.keyShares);
});

async function channelTo(id: number, protocol: string, as?: number) {
  const key =
    as === undefined ? {} : { privateKey: await transportKey(readKeys(net.local.relays[as].folder)) };
  const node = await createLibp2p({ ...libp2pOptions(), ...key });
  onTestFinished(() => node.stop());
  const { relays } = new NetworkView(fromHex(net.local.directory.genesis)).info();
  return {
    node,
    channel: await dial(node, relays[id], net.local.directory.addresses[id], protocol, 4 << 20),
  };
}

/** Version 1, a reading of no leaves and no list. */
const EMPTY_READ = Uint8Array.of(1, 0, 0, 0, 0, 0, 0);

test('a client of a later release is answered, and keeps its connection', async () => {
  const { channel } = await channelTo(0, CLIENT_PROTOCOL);
  channel.send(EMPTY_READ.with(0, 2));
  expect((await channel.read()).length).toBeLessThan(200);
  channel.send(EMPTY_READ);
  expect((await channel.read()).length).toBeGreaterThan(200);
});

describe('bad input costs its sender the connection and the relay nothing', () => {
  async function expectUnharmed() {
    const before = await net.local.relays[0].health();
    await until(async () => (await net.local.relays[0].health()).height > before.height);
    const { channel } = await channelTo(0, CLIENT_PROTOCOL);
    channel.send(EMPTY_READ);
    expect((await channel.read()).length).toBeGreaterThan(200);
  }

  test.each([
    ['garbage', CLIENT_PROTOCOL, Uint8Array.of(1, 99, 3)],
    ['an empty message', CLIENT_PROTOCOL, new Uint8Array()],
    ['a count of four billion', CLIENT_PROTOCOL, Uint8Array.of(1, 0, 255, 255, 255, 255)],
    ['a mix packet of the wrong size', CLIENT_PROTOCOL, Uint8Array.of(1, 5, 1, 0, 0, 0, 7)],
    ['an oversized request', CLIENT_PROTOCOL, new Uint8Array(600 << 10)],
    ["a stranger on the relays' protocol", RELAY_PROTOCOL, Uint8Array.of(1, 0, 5, 1, 0, 0, 0, 0, 0, 0, 0)],
  ])('%s', async (_, protocol, message) => {
    const { node, channel } = await channelTo(0, protocol);
    await expect(async () => {
      channel.send(message);
      await channel.read();
    }).rejects.toThrow();
    await until(() => node.getConnections().length === 0);
    await expectUnharmed();
  });

  test.each([
    ['an invalid WebSocket frame', Buffer.from([0xff, 0xff, 0xff, 0xff])],
    ['a WebSocket frame of 64 MiB', Buffer.from([0x82, 0xff, 0, 0, 0, 0, 4, 0, 0, 0, 1, 2, 3, 4])],
  ])('%s', async (_, frame) => {
    const socket = tcp(readConfig(net.local.relays[0].folder).port, HOST).on('error', () => undefined);
    const upgrade = 'Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13';
    socket.write(
      `GET / HTTP/1.1\r\nHost: ${HOST}\r\n${upgrade}\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n`,
    );
    expect(String((await once(socket, 'data'))[0])).toContain('101');
    socket.resume().write(frame);
    await until(() => socket.destroyed);
    await expectUnharmed();
  });

  test('garbage from a member of the committee', async () => {
    const { node, channel } = await channelTo(0, RELAY_PROTOCOL, 3);
    channel.send(Uint8Array.of(1, 99));
    await until(() => node.getConnections().length === 0);
    expect(readFileSync(net.local.relays[0].logFile, 'utf8')).toContain(
      '"relay":3,"offence":"the relay message is malformed',
    );
    await expectUnharmed();
  });
});

test('a client turns from a relay that lies, and believes none of it', async () => {
  const { id, secrets } = await net.openPoll(2);
  // It holds relay 1's key, and passes on that relay's answers with one bit changed.
  const { folder } = net.local.relays[1];
  const config = { ...readConfig(folder), port: await freePort() };
  const liar = await createNode(config, readKeys(folder));
  let lies = 0;
  await liar.handle(CLIENT_PROTOCOL, async (stream, connection) => {
    const client = new Channel(connection, stream, 1 << 20);
    const { channel } = await channelTo(1, CLIENT_PROTOCOL);
    try {
      for (;;) {
        channel.send(await client.read());
        const answer = await channel.read();
        if (answer.length > 60) {
          answer[50] ^= 1;
          lies++;
        }
        client.send(answer);
      }
    } catch {
      channel.close();
    }
  });
  await liar.start();
  onTestFinished(() => liar.stop());

  const directory = { ...net.local.directory, addresses: { 1: [addressOf(config)] } };
  const network = await connect({ from: directory, network: net.local.id });
  onTestFinished(() => network.close());
  await until(() =>
    network
      .poll(id)
      .status()
      .then(
        () => true,
        () => lies > 0,
      ),
  );
  await expect(network.poll(id).status()).rejects.toMatchObject({
    code: expect.stringMatching(/false-answer|malformed/),
  });

  directory.addresses = { ...net.local.directory.addresses, ...directory.addresses };
  await until(() =>
    network
      .poll(id)
      .status()
      .catch(() => undefined),
  );
  const receipt = await (await network.voter({ poll: id, secret: secrets[0] })).cast(choice(0));
  expect(receipt).toMatchObject({ poll: id, position: 0 });
});

const WRITTEN = 'More benches';
const WITH_COMMENTS: Form = {
  ...YES_NO,
  questions: [{ prompt: 'Any comments?', kind: { type: 'text', maxBytes: 20 } }, ...YES_NO.questions],
};

test('sealed ballots outlive lost relays and are counted with one dead', { timeout: 400_000 }, async () => {
  const { id: poll, secrets } = await net.openPoll(9, WITH_COMMENTS);
  const voters = await Promise.all(secrets.map((secret) => net.client.voter({ poll, secret })));
  const cast = (from: number) =>
    Promise.all(
      voters
        .slice(from, from + 3)
        .map((voter) => voter.cast([{ type: 'text', text: WRITTEN }, ...choice(from / 3)])),
    );

  const first = await net.leader();
  await Promise.all([
    cast(0),
    until(() => voters[0].state.ballot.type !== 'unused').then(() => first.stop('SIGKILL')),
  ]);
  for (const name of ['relay.sqlite', 'relay.sqlite-wal']) rmSync(join(first.folder, name), { force: true });
  first.start();
  await first.ready();

  const second = await net.leader();
  process.kill(second.pid, 'SIGSTOP');
  await cast(3).finally(() => second.stop('SIGKILL'));
  await Promise.all(net.local.relays.map((relay) => relay.stop('SIGKILL')));
  for (const relay of net.local.relays) relay.start();
  await until(async () =>
    (await Promise.all(net.local.relays.map((relay) => relay.health()))).every((health) => health?.ready),
  );
  await until(() => voters[8].state.relays === 4 && !voters[8].state.trouble);
  await cast(6);

  expect(await first.health(), 'its shares went with its database').toMatchObject({ keyShares: false });
  expect([holders('Any comments?').length, holders(WRITTEN).length]).toEqual([4, 0]);

  // Every block now needs all the others.
  await first.stop('SIGKILL');
  await net.organiser.close(poll);
  const result = await net.client.poll(poll).result();
  expect(result).toMatchObject({
    tally: { questions: [{ texts: Array(9).fill(WRITTEN) }, { count: { totals: [3, 3, 3] } }] },
    traced: [],
  });
  expect(holders(WRITTEN), 'the search can find the text').not.toEqual([]);
  const record = await verifyRecord(await net.client.poll(poll).record(), { network: net.local.id });
  expect(record.result).toEqual(result);
  record.close();
});
