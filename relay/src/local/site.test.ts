import { once } from 'node:events';
import { createServer, type RequestOptions, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { fetchDirectory } from 'ostraka/transport';
import { expect, onTestFinished, test } from 'vitest';
import { serve, stopServing } from '../service/http.ts';
import { forwardToMailer, MAX_BODY_BYTES } from '../service/mailer-route.ts';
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

test("a site passes the mailer's public routes on, within limits, and lets none of its answers run a script", async () => {
  const [mailerPort, port, publicPort] = [await freePort(), await freePort(), await freePort()];
  const asked: string[] = [];
  const mailer = createServer(async (request, response) => {
    asked.push(`${request.method} ${request.url} ${request.headers.cookie} ${await text(request)}`);
    response.writeHead(200, { 'content-type': 'text/html', 'set-cookie': 'a=b' }).end('<script></script>');
  }).listen(mailerPort, HOST);
  const entry = { url: `http://${HOST}:${mailerPort}/`, key: 'ab'.repeat(32), relay: 0 };
  const directory = { version: 1, genesis: '00', addresses: {}, mailer: entry };
  const servers = [
    await serve(
      HOST,
      port,
      site(() => ({ directory })),
    ),
    await serve(
      HOST,
      publicPort,
      forwardToMailer(() => entry.url),
    ),
  ];
  onTestFinished(async () => void (await Promise.all(servers.map(stopServing))));
  const url = `http://${HOST}:${port}/`;
  const statusOf = async (path: string, options: RequestOptions = {}) => {
    const sent = request({ host: HOST, port, path, agent: false, ...options }).end();
    return (await once(sent, 'response'))[0].resume().statusCode;
  };

  expect((await (await fetch(`${url}network.json`)).json()).mailer.url).toBe('mailer/');
  expect((await fetchDirectory(url)).mailer).toEqual({ ...entry, url: `${url}mailer/` });
  const answer = await fetch(`${url}mailer/v1/keys`, {
    method: 'POST',
    body: 'Ada',
    headers: { cookie: 'a' },
  });
  expect(await answer.text()).toBe('<script></script>');
  expect(answer.headers.get('content-security-policy')).toMatch(/^default-src 'none'/);
  expect(answer.headers.has('set-cookie')).toBe(false);
  expect(await statusOf('/mailer/inbox')).toBe(200);

  expect(await statusOf('/mailer/inbox', { port: publicPort })).toBe(404);
  expect(await statusOf('/mailer/inbox', { headers: { host: 'other.example' } })).toBe(404);
  expect(await statusOf('/mailer/metrics')).toBe(404);
  expect(await statusOf('/mailer/v1/../metrics')).toBe(404);
  const tooLong = { method: 'POST', headers: { 'content-length': MAX_BODY_BYTES + 1 } };
  expect(await statusOf('/mailer/v1/keys', tooLong)).toBe(413);
  expect(await statusOf('/network.json', { method: 'POST' })).toBe(405);
  expect(asked).toEqual(['POST /v1/keys undefined Ada', 'GET /inbox undefined ']);

  await stopServing(mailer);
  expect(await statusOf('/mailer/v1/keys', { method: 'POST' })).toBe(503);
});
