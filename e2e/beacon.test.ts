import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Beacon, openBeacon } from 'ostraka/beacon';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import workerd from 'workerd';
import { freePort, HOST } from '../relay/src/local/folder.ts';
import { reply, serve, stopServing } from '../relay/src/service/http.ts';
import { bundle, WASM } from './support/bundle.ts';
import { launch, ostraka } from './support/cli.ts';
import { expectToSurvive } from './support/raw-http.ts';
import { scratchFolder, startTestnet, type Testnet, until } from './support/testnet.ts';

const ROUNDS = Number(process.env.OSTRAKA_ROUNDS ?? 120);
/** At the least period the relays take the whole processor, also during the tests that need few rounds. */
const PERIOD = process.env.OSTRAKA_ROUNDS ? 10 : 300;

let net: Testnet;
let beacon: Beacon;

beforeAll(async () => {
  net = await startTestnet({ period: PERIOD, epochBlocks: 20 });
  beacon = await openBeacon({ url: net.url, network: net.local.id });
  await until(async () => (await beacon.get()).round >= 5);
});
afterAll(() => net.stop());

const served = async (name: string | number, url = net.url) =>
  (await fetch(new URL(`/beacon/${name}`, url))).json();

async function take<T>(count: number, all: AsyncIterable<T>) {
  const taken: T[] = [];
  for await (const one of all) if (taken.push(one) === count) break;
  return taken;
}

/** A server with the real genesis, which answers everything else as it is told. */
async function impostor(answer: (name: string) => Promise<object | string>) {
  const port = await freePort();
  const server = await serve(HOST, port, async (request, response) => {
    const name = request.url.replace('/beacon/', '');
    reply(response, 200, name === 'info' ? await served('info') : await answer(name));
  });
  onTestFinished(() => stopServing(server));
  return `http://${HOST}:${port}/`;
}

const event = (round: object) => `data: ${JSON.stringify(round)}\n\n`;

test('the routes allow any origin, and say how long each answer may be cached', async () => {
  for (const url of [net.url, net.local.relays[2].url]) {
    for (const [name, status, cache] of [
      ['3', 200, 'public, max-age=31536000, immutable'],
      ['latest', 200, 'public, max-age=0'],
      ['info', 200, 'public, max-age=60'],
      ['99999999', 404, 'no-store'],
      ...['0', '03', '-1', '1e3', '1.5', '', '9'.repeat(30), 'stream?from=x'].map((name) => [
        name,
        400,
        'no-store',
      ]),
    ]) {
      const { headers, ...response } = await fetch(new URL(`/beacon/${name}`, url)).then(
        ({ status, headers }) => ({ status, headers }),
      );
      expect([
        name,
        response.status,
        headers.get('cache-control'),
        headers.get('access-control-allow-origin'),
      ]).toEqual([name, status, cache, '*']);
    }
    const future = await fetch(new URL('/beacon/99999999', url));
    expect(Number(future.headers.get('retry-after'))).toBeGreaterThan(900_000);
    expect(await future.json()).toMatchObject({
      error: expect.stringMatching(/does not exist yet/),
      latest: expect.any(Number),
    });
    expect((await fetch(new URL('/beacon/stream', url), { method: 'OPTIONS' })).status).toBe(204);
  }
});

test('no request ends a relay or fails inside it, on either of its ports or through the local site', async () => {
  const pids = net.local.relays.map(({ pid }) => pid);
  const [relay] = net.local.relays;
  const own = Number(/tcp\/(\d+)/.exec(net.local.directory.addresses[0][0])[1]);
  const names = ['latest', 'info', '1', '4294967296', '9007199254740991', 'stream', 'stream?from=2'];
  const paths = [
    '/health',
    '/metrics',
    '/network.json',
    '/sample.json',
    ...names.map((name) => `/beacon/${name}`),
  ];
  await expectToSurvive('relay', Number(new URL(relay.url).port), paths, 400);
  await expectToSurvive('libp2p', own, ['/'], 150);
  await expectToSurvive('site', Number(new URL(net.url).port), paths, 150);
  expect(net.local.relays.map(({ pid }) => pid)).toEqual(pids);
  expect(readFileSync(relay.logFile, 'utf8')).not.toContain('a request failed');
  expect((await served(3, relay.url)).round).toBe(3);
});

test('a stream goes on after the last event that its reader saw', async () => {
  const response = await fetch(`${net.url}beacon/stream`, { headers: { 'last-event-id': '2' } });
  expect(response.headers.get('content-type')).toBe('text/event-stream');
  let text = '';
  for await (const part of response.body.pipeThrough(new TextDecoderStream())) {
    text += part;
    if (text.includes('id: 5\n')) break;
  }
  expect(text).toMatch(/^retry: \d+\n\nid: 3\ndata: \{"round":3,"randomness":"[0-9a-f]{64}".*\n\nid: 4\n/);
});

test('the library gets, watches and verifies, also offline', async () => {
  const [third, { randomness }] = await Promise.all([beacon.get(3), served(3)]);
  expect(third).toMatchObject({
    round: 3,
    randomness,
    epoch: 0,
    dealers: [expect.any(Number), expect.any(Number)],
  });
  expect(new Beacon(beacon.genesis, net.local.id).verify({ proof: third.proof })).toEqual(third);
  expect((await take(3, beacon.watch({ from: 2 }))).map(({ round }) => round)).toEqual([2, 3, 4]);
  const future = (await beacon.get()).round + 5;
  expect((await take(1, beacon.watch({ from: future })))[0].round).toBe(future);
  await expect(beacon.get(99_999_999)).rejects.toMatchObject({ code: 'no-round' });
  await expect(beacon.get(1.5)).rejects.toMatchObject({ code: 'invalid-input' });
  await expect(openBeacon({ url: net.url, network: '00'.repeat(32) })).rejects.toMatchObject({
    code: 'wrong-network',
  });

  const stop = new AbortController();
  let seen = 0;
  for await (const _ of beacon.watch({ from: 1, signal: stop.signal })) if (++seen === 2) stop.abort();
  expect(seen).toBe(2);
});

test('a server that lies is caught, and left for the next', async () => {
  const [second, third] = await Promise.all([served(2), served(3)]);
  const spoiled = `${third.proof.slice(0, -10)}${third.proof.at(-10) === '0' ? 1 : 0}${third.proof.slice(-9)}`;
  for (const [lie, cause] of [
    [{ ...third, randomness: second.randomness }, /randomness is not the one/],
    [{ ...third, proof: spoiled }, /false set of shares/],
    [{ ...second, round: 3 }, /round is not the one/],
    [second, /sent round 2/],
    [{ round: 3, randomness: third.randomness }, /no proof/],
  ] as const) {
    const url = await impostor(async (name) => (name.startsWith('stream') ? event(lie) : lie));
    await expect((await openBeacon({ url })).get(3)).rejects.toThrow(cause);
    const both = await openBeacon({ url: [url, net.url] });
    expect((await both.get(3)).randomness).toBe(third.randomness);
    const troubles: Error[] = [];
    const [watched] = await take(1, both.watch({ from: 3, onTrouble: (error) => troubles.push(error) }));
    expect([watched.randomness, troubles.length]).toEqual([third.randomness, 1]);
  }

  const url = await impostor(async (name) =>
    name.startsWith('stream') ? event({ ...third, proof: spoiled }) : { ...third, proof: spoiled },
  );
  for (const args of [['get', '--round', '3'], ['watch']]) {
    expect(await ostraka('beacon', ...args, '--url', url)).toMatchObject({
      status: 1,
      json: { error: expect.stringMatching(/false set of shares/) },
    });
  }
});

test('a watch fetches the rounds that a stream skips', async () => {
  const url = await impostor(async (name) =>
    name.startsWith('stream') ? event(await served(4)) : served(name),
  );
  const rounds = await take(4, (await openBeacon({ url })).watch({ from: 1 }));
  expect(rounds.map(({ round }) => round)).toEqual([1, 2, 3, 4]);
});

test('beacon get and beacon watch print verified rounds', async () => {
  const { randomness } = await served(2);
  const got = await ostraka('beacon', 'get', '--url', net.url, '--round', '2');
  expect(got).toMatchObject({ status: 0, json: { round: 2, randomness, network: net.local.id } });
  const watched = await launch('beacon', 'watch', '--url', net.url, '--from', '2', '--count', '2', '--json')
    .ended;
  expect(
    watched.stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([{ round: 2, randomness }, { round: 3 }]);
  for (const [args, status, cause] of [
    [['--url', net.url, '--round', '99999999'], 1, /does not exist yet/],
    [['--url', 'ftp://x'], 2, /must begin with/],
    [[], 2, /--url/],
  ] as const) {
    expect(await ostraka('beacon', 'get', ...args)).toMatchObject({
      status,
      json: { error: expect.stringMatching(cause) },
    });
  }
});

test('the library runs in workerd', async () => {
  const [dir, port] = [scratchFolder(), await freePort()];
  writeFileSync(join(dir, 'beacon.js'), await bundle('beacon'));
  copyFileSync(WASM, join(dir, 'ostraka.wasm'));
  writeFileSync(
    join(dir, 'main.js'),
    `import { load, openBeacon } from 'beacon.js';
    import module from 'ostraka.wasm';
    export default {
      async fetch() {
        await load(module);
        const beacon = await openBeacon({ url: '${net.url}', network: '${net.local.id}' });
        const got = await beacon.get(2);
        let refusal;
        try { beacon.verify({ ...got, randomness: '00' }); } catch (error) { refusal = error.code; }
        for await (const watched of beacon.watch({ from: 3 })) return Response.json({ got, watched, refusal });
      },
    };`,
  );
  writeFileSync(
    join(dir, 'config.capnp'),
    `using Workerd = import "/workerd/workerd.capnp";
    const config :Workerd.Config = (
      services = [
        (name = "internet", network = (allow = ["${HOST}/32"])),
        (name = "main", worker = (compatibilityDate = "2026-01-01", modules = [
          (name = "main.js", esModule = embed "main.js"),
          (name = "beacon.js", esModule = embed "beacon.js"),
          (name = "ostraka.wasm", wasm = embed "ostraka.wasm"),
        ])),
      ],
      sockets = [(name = "http", address = "${HOST}:${port}", http = (), service = "main")],
    );`,
  );
  const child = spawn(workerd.default ?? workerd, ['serve', join(dir, 'config.capnp')], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const ended = once(child, 'exit');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await ended;
    rmSync(dir, { recursive: true });
  });
  let response: Response;
  await until(async () => {
    response = await fetch(`http://${HOST}:${port}/`).catch(() => undefined);
    return response ?? child.exitCode !== null;
  });
  const [{ randomness: second }, { randomness: third }] = await Promise.all([served(2), served(3)]);
  expect(await response.json()).toMatchObject({
    got: { randomness: second },
    watched: { round: 3, randomness: third },
    refusal: 'false-answer',
  });
});

test(`${ROUNDS} rounds go on through leader kills and restarts, with no gap and no disagreement`, {
  timeout: 900_000,
}, async () => {
  const first = (await beacon.get()).round;
  const everywhere = await openBeacon({
    url: net.local.relays.map((relay) => relay.url),
    network: net.local.id,
  });
  const watched = take(first + ROUNDS, everywhere.watch({ from: 1 }));
  const reached = (round: number) =>
    until(async () => (await served('latest').catch(() => ({}))).round >= round);
  for (let round = first; round + 55 < first + ROUNDS; round += 55) {
    await reached(round + 10);
    const leader = await net.leader();
    await leader.stop('SIGKILL');
    // More than an epoch, so that one is dealt without it.
    await reached(round + 40);
    leader.start();
    await leader.ready();
  }
  const rounds = await watched;
  expect(rounds.map(({ round }) => round)).toEqual(rounds.map((_, index) => index + 1));
  expect(new Set(rounds.map(({ leader }) => leader)).size).toBeGreaterThan(2);
  expect(new Set(rounds.map(({ randomness }) => randomness)).size).toBe(rounds.length);

  for (const relay of net.local.relays) {
    await until(async () => (await relay.health())?.round >= rounds.length);
    for (const { round, randomness } of rounds)
      expect(await served(round, relay.url)).toMatchObject({ round, randomness });
    expect((await relay.health()).blamed).toBe(0);
  }
});
