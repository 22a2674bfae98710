import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { serve, stopServing } from '../service/http.ts';
import { freePort, HOST } from './folder.ts';
import { site } from './site.ts';

test('a client that leaves before the relay answers ends its own request, and nothing else', async () => {
  const [relayPort, port] = [await freePort(), await freePort()];
  const relay = createServer().listen(relayPort, HOST);
  const health = async () => ({ ready: true, round: 1 });
  const network = { relays: [{ url: `http://${HOST}:${relayPort}`, health }] };
  const server = await serve(
    HOST,
    port,
    site(() => network),
  );
  onTestFinished(async () => void (await Promise.all([relay, server].map(stopServing))));

  const client = connect(port, HOST);
  client.write('GET /beacon/latest HTTP/1.1\r\nHost: site\r\n\r\n');
  const [, unanswered] = await once(relay, 'request');
  client.destroy();
  await once(unanswered, 'close');

  relay.on('request', (_, response) => response.end('next'));
  expect(await (await fetch(`http://${HOST}:${port}/beacon/latest`)).text()).toBe('next');
});
