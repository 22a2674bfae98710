import { once } from 'node:events';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exchange, expectToSurvive } from '../../../e2e/support/raw-http.ts';
import { until } from '../../../e2e/support/testnet.ts';
import { PAGES } from '../layout.ts';
import { BeaconRoutes, MAX_STREAMS } from './beacon-routes.ts';
import { type Routes, relayRoutes, serve, stopServing } from './http.ts';
import { servePages } from './pages.ts';
import { MAX_SOCKETS } from './visitors.ts';

/** Only Linux has /proc, and answers on all of 127.0.0.0/8. */
const onLinux = test.runIf(process.platform === 'linux');
const WASM = `/assets/${readdirSync(join(PAGES, 'assets')).find((name) => name.endsWith('.wasm'))}`;
const get = (path: string) => `GET ${path} HTTP/1.1\r\nHost: relay\r\n\r\n`;

async function start(site: Routes = servePages()) {
  let latest = 1;
  const beacon = new BeaconRoutes({ id: '', period: 1_000 }, '', {
    latest: () => latest,
    round: (round) => ({ round, time: 0 }),
  });
  const routes = relayRoutes(
    () => ({ ready: true }),
    (request, response) => beacon.serve(request, response),
    site,
  );
  const server = await serve('127.0.0.1', 0, routes);
  onTestFinished(() => stopServing(server));
  const { port } = server.address();
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    /** One after another, so that their order is known. */
    async open(count: number, path?: string, localAddress = '127.0.0.1') {
      const sockets: Socket[] = [];
      while (sockets.length < count) {
        const socket = connect({ port, host: '127.0.0.1', localAddress }).on('error', () => {});
        sockets.push(socket.resume());
        if (path) socket.write(get(path));
        await (path ? once(socket, 'data') : once(server, 'connection'));
      }
      return sockets;
    },
    async expectNextRound(stream: Socket) {
      let text = '';
      stream.on('data', (data) => {
        text += data;
      });
      latest++;
      beacon.announce();
      await until(() => stream.closed || text.includes(`id: ${latest}\n`));
      expect(stream.closed).toBe(false);
    },
  };
}

test('the pages come whole, compressed or in part, and a backward range is refused', async () => {
  const { url } = await start();
  const bytes = readFileSync(join(PAGES, WASM));
  for (const [offer, encoding] of [
    ['gzip, br', 'br'],
    ['gzip, br;q=0', 'gzip'],
    ['identity', null],
  ]) {
    const response = await fetch(url + WASM, { headers: { 'accept-encoding': offer } });
    expect(
      ['content-encoding', 'content-type', 'cache-control'].map((name) => response.headers.get(name)),
    ).toEqual([encoding, 'application/wasm', 'no-cache']);
    expect(bytes.equals(await response.bytes())).toBe(true);
  }
  const page = await fetch(`${url}/`);
  expect(page.headers.get('content-security-policy')).toContain("frame-ancestors 'none'");
  for (const [path, headers, status] of [
    ['/', { range: 'bytes=9-1' }, 416],
    ['/', { range: 'bytes=1-9' }, 206],
    ['/', { 'if-none-match': page.headers.get('etag'), 'cache-control': 'max-age=0' }, 304],
    ['/assets', {}, 404],
    ['/.inputs', {}, 404],
    ['/%ff', {}, 400],
  ] as const) {
    expect([path, headers, (await fetch(url + path, { headers })).status]).toEqual([path, headers, status]);
  }
});

onLinux('no request for the pages ends the server, or leaves a file open', async () => {
  const { port } = await start();
  await expectToSurvive('pages', port, ['/', '/index.html', WASM, `${WASM}.br`, '/beacon/stream'], 1_500);
  await exchange(port, get(WASM).repeat(20));
  await exchange(port, get(WASM).repeat(500));
  const target = (file: string) => {
    try {
      return readlinkSync(`/proc/self/fd/${file}`);
    } catch {
      return '';
    }
  };
  await until(() => !readdirSync('/proc/self/fd').some((file) => target(file).startsWith(PAGES)));
});

test('a route that throws or rejects fails that request alone, and its words are not logged', async () => {
  const logged = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => logged.mockRestore());
  const { url } = await start(({ url }) => {
    if (url === '/throws') throw new RangeError(url);
    return Promise.reject(new TypeError(url));
  });
  for (const path of ['/throws', '/rejects']) expect((await fetch(url + path)).status).toBe(500);
  expect((await fetch(`${url}/health`)).status).toBe(200);
  expect(logged.mock.calls.map(([line]) => JSON.parse(line).cause)).toEqual(['RangeError', 'TypeError']);
});

onLinux('silent sockets displace only each other, even behind a proxy', async () => {
  const { url, open, expectNextRound } = await start();
  const [[stream], [elsewhere]] = [await open(1, '/beacon/stream'), await open(1, undefined, '127.0.0.2')];
  const silent = await open(MAX_SOCKETS + 10);
  await until(() => silent.slice(0, 12).every(({ closed }) => closed));
  for (const path of ['/health', '/beacon/latest', '/']) expect((await fetch(url + path)).status).toBe(200);
  await expectNextRound(stream);
  expect([elsewhere.closed, silent.at(-1).closed]).toEqual([false, false]);
});

onLinux('whoever holds all the streams shuts nobody out, and loses only their own', async () => {
  const { open, expectNextRound } = await start();
  const [earlier] = await open(1, '/beacon/stream', '127.0.0.2');
  const hoard = await open(MAX_STREAMS + 5, '/beacon/stream');
  const [later] = await open(1, '/beacon/stream', '127.0.0.3');
  for (const stream of [earlier, later, hoard.at(-1)]) await expectNextRound(stream);
  expect(hoard.findIndex(({ closed }) => !closed)).toBe(7);
});
