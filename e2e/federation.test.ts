/** A network founded and run by the operators' guide, with the packed package's command. */
import { execFileSync } from 'node:child_process';
import { copyFileSync, existsSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setDefaultCACertificates } from 'node:tls';
import { connect, decodeLink, load, type Network } from 'ostraka';
import { fleetingTables, publicKey } from 'ostraka/core';
import { fetchDirectory, randomHex } from 'ostraka/transport';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort } from '../relay/src/local/folder.ts';
import { start } from './support/cli.ts';
import { install, ROOT } from './support/package.ts';
import { scratchFolder, until, YES_NO } from './support/testnet.ts';

const NAMES = ['Alder', 'Birch', 'Cedar', 'Larch'];
const project = scratchFolder();
const at = (...path: string[]) => join(project, ...path);
const env = { ...process.env, NODE_OPTIONS: '', NODE_EXTRA_CA_CERTS: at('certificate.pem') };

let installed: ReturnType<typeof install>;
let network: string;
let client: Network | undefined;
const ports: { port: number; http: number }[] = [];
const running: ReturnType<typeof start>[] = [];

async function ostraka(...args: string[]) {
  const result = await start(process.execPath, [installed.command, ...args, '--json'], { cwd: project, env })
    .ended;
  return { ...result, json: JSON.parse(result.stdout) };
}

/** The first relay speaks TLS itself. */
const url = (id: number) => `${id === 0 ? 'https' : 'http'}://127.0.0.1:${ports[id].http}/`;

function run(id: number, limit = 'true') {
  const settings = {
    OSTRAKA_DIR: NAMES[id],
    OSTRAKA_PORT: String(ports[id].port),
    OSTRAKA_HTTP_PORT: String(ports[id].http),
    ...(id === 0 && { OSTRAKA_TLS_CERTIFICATE: '../certificate.pem', OSTRAKA_TLS_KEY: '../key.pem' }),
  };
  const args = ['-c', `${limit} && exec "$@"`, 'sh', process.execPath, installed.command, 'relay'];
  running[id] = start('sh', args, { cwd: project, env: { ...env, ...settings } });
  return running[id];
}

async function kill(id: number) {
  running[id]?.child.kill('SIGKILL');
  await running[id]?.ended;
}

const health = (id: number) =>
  fetch(`${url(id)}health`).then(
    (answer) => answer.json(),
    () => ({}),
  );
const ready = (...ids: number[]) => Promise.all(ids.map((id) => until(async () => (await health(id)).ready)));

beforeAll(async () => {
  installed = install(project);
  const subject = ['-subj', '/CN=test', '-addext', 'subjectAltName=IP:127.0.0.1'];
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', 'key.pem'];
  execFileSync('openssl', ['req', '-x509', ...key, ...subject, '-out', 'certificate.pem'], {
    cwd: project,
    stdio: 'ignore',
  });
  setDefaultCACertificates([readFileSync(at('certificate.pem'), 'utf8')]);
  const taken = new Set<number>();
  for (const _ of NAMES) ports.push({ port: await freePort(taken), http: await freePort(taken) });
});

afterAll(async () => {
  await client?.close();
  await Promise.all(NAMES.map((_, id) => kill(id)));
  rmSync(project, { recursive: true });
});

test('the package holds the WASM, the pages and types, and no sources', async () => {
  expect(installed.files).toEqual(
    expect.arrayContaining(['dist/core/wasm/pkg/ostraka_bg.wasm', 'dist/pages/index.html', 'LICENSE-MIT']),
  );
  expect(installed.files.filter((path) => /(?<!\.d)\.ts$|\.rs$|\.test\./.test(path))).toEqual([]);
  writeFileSync(
    at('use.mts'),
    `import { connect, limits, load } from 'ostraka';
     import { openMesh } from 'ostraka/mesh';
     await load();
     // @ts-expect-error
     export const wrong = () => connect({ from: 1, network: '' });
     export const attend = async () => (await connect({ from: '', network: '' })).attend({ room: '', secret: '', mesh: openMesh });
     console.log(limits().minVoters satisfies number, typeof openMesh);`,
  );
  const options = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'esnext', '--skipLibCheck'];
  expect(
    await start(join(ROOT, 'node_modules/.bin/tsc'), [...options, 'use.mts'], { cwd: project, env }).ended,
  ).toMatchObject({ status: 0, stdout: '' });
  expect((await start(process.execPath, ['use.mts'], { cwd: project, env }).ended).stdout).toBe(
    '2 function\n',
  );
  const record = join(ROOT, 'e2e/fixtures/v1/record.ostraka');
  const share = `import { startThread } from './node_modules/ostraka/dist/web/client/src/audit/thread-node.js';
     const thread = startThread({ onReply: () => (console.log('ready'), thread.stop()), onDeath() {} });`;
  writeFileSync(at('thread.mjs'), share);
  expect((await start(process.execPath, ['thread.mjs'], { cwd: project, env }).ended).stdout).toBe('ready\n');
  expect((await ostraka('verify', record, '--threads', '2')).status).toBe(0);
});

test('four operators make keys, and only their true descriptors found a network', async () => {
  const address = (id: number) => `${id === 0 ? 'wss' : 'ws'}://127.0.0.1:${ports[id].port}`;
  await Promise.all(
    NAMES.map((name, id) => ostraka('init', '--dir', name, '--name', name, '--address', address(id))),
  );
  expect([statSync(at('Alder')).mode & 0o077, statSync(at('Alder/keys.json')).mode & 0o077]).toEqual([0, 0]);
  const descriptors = NAMES.map((name) => `${name}/descriptor.json`);
  const founded = await ostraka('found', ...descriptors, '--period', '1000', '--epoch', '20', '--rules', '1');
  expect(founded.json).toMatchObject({ tolerated: 1, relays: NAMES.map((name) => ({ name })) });
  network = founded.json.network;
  for (const name of NAMES) copyFileSync(at('network.json'), at(name, 'network.json'));

  const descriptor = JSON.parse(readFileSync(at(descriptors[0]), 'utf8'));
  writeFileSync(at('renamed.json'), JSON.stringify({ ...descriptor, name: 'Rowan' }));
  const others = [...descriptors.slice(1), '--out', 'other.json'];
  const refusals = [
    [['init', '--dir', 'Alder', '--name', 'A', '--address', address(1)], /never replaced/],
    [['init', '--dir', 'new', '--name', 'A', '--address', 'https://a.example'], /--address must be like/],
    [['found', ...descriptors], /never replaced/],
    [['found', descriptors[1], ...others], /are both of "Birch"/],
    [['found', 'renamed.json', ...others], /renamed.json: its name is not/],
    [['found', 'Alder/keys.json', ...others], /"name" must be text/],
    [['restore', 'network.json', '--dir', 'new'], /not a database/],
    [['organiser', 'admit', 'ff'.repeat(32), '--dir', 'Alder'], /no organiser's public key/],
  ] as const;
  for (const [args, cause] of refusals) {
    expect(await ostraka(...args)).toMatchObject({
      status: 2,
      json: { error: expect.stringMatching(cause) },
    });
  }
  expect(existsSync(at('new'))).toBe(false);
});

test('status tells a whole network from one that lacks a relay', async () => {
  for (const id of [0, 1, 2]) run(id);
  await ready(0, 1, 2);
  const lacking = await ostraka('status', '--dir', 'Birch');
  expect(lacking).toMatchObject({
    status: 1,
    json: { problems: expect.arrayContaining(['Relay 3 does not answer at its addresses.']) },
  });
  expect((await ostraka('change', '--dir', 'Birch', '--rules', '2')).json.error).toMatch(
    /Larch does not answer/,
  );

  run(3);
  await until(async () =>
    (await Promise.all([0, 1, 2, 3].map(health))).every((it) => it.ready && it.peers === 3 && it.keyShares),
  );
  expect((await ostraka('status', '--url', url(0))).json).toMatchObject({
    network,
    relays: NAMES.map((name) => ({
      name,
      state: 'ready',
      peers: 3,
      keyShares: true,
      lag: expect.any(Number),
    })),
  });
  expect(await (await fetch(url(0))).text()).toContain('<html');

  const metrics = await (await fetch(`${url(1)}metrics`)).text();
  const watched = readFileSync(join(ROOT, 'docs/examples/alerts.yml'), 'utf8').match(/ostraka_\w+/g) ?? [];
  expect(watched.length).toBeGreaterThan(5);
  for (const name of watched) expect(metrics).toMatch(new RegExp(`^${name} -?[\\d.]+$`, 'm'));
});

test('three of four operators raise the rules, and status and the metrics follow', async () => {
  const release = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).version;
  expect((await ostraka('--version')).json).toEqual({ version: release, rules: 2 });
  const raise = (name: string, ...more: string[]) => ostraka('change', '--dir', name, '--rules', ...more);
  expect(await raise('Alder', '3')).toMatchObject({
    status: 2,
    json: { error: expect.stringMatching(/up to version 2/) },
  });
  const two = await Promise.all([raise('Alder', '2'), raise('Birch', '2')]);
  expect(two.map(({ json }) => json.begun)).toEqual([false, false]);
  expect(await health(0)).toMatchObject({ rules: 1 });
  expect((await raise('Cedar', '2')).json).toMatchObject({ begun: true });
  expect(await raise('Larch', '2')).toMatchObject({ status: 0, json: { approved: false, begun: true } });
  expect((await ostraka('status', '--dir', 'Alder')).json).toMatchObject({
    rules: 2,
    approvals: [],
    relays: NAMES.map(() => ({ release, knownRules: 2 })),
  });
  await until(async () => /^ostraka_rules 2$/m.test(await (await fetch(`${url(1)}metrics`)).text()));
  expect(await (await fetch(`${url(1)}metrics`)).text()).toContain(
    `ostraka_build_info{release="${release}"} 1`,
  );
});

test('a backup of a running relay is restored, and abstains before it votes', async () => {
  expect((await ostraka('backup', 'birch.backup', '--dir', 'Birch')).status).toBe(0);
  expect(statSync(at('birch.backup')).mode & 0o077).toBe(0);
  expect((await ostraka('restore', 'birch.backup', '--dir', 'Birch')).json.error).toMatch(
    /another relay is using it/,
  );
  await kill(1);
  expect((await ostraka('restore', 'birch.backup', '--dir', 'Birch')).json.error).toMatch(
    /move it away first/,
  );

  renameSync(at('Birch'), at('lost'));
  expect((await ostraka('restore', 'birch.backup', '--dir', 'Birch')).json.files).toHaveLength(4);
  run(1);
  await until(async () => (await health(1)).height);
  expect(running[1].output.stderr).toContain('abstaining');
});

test('a backup holds no mix key', async () => {
  await load();
  const mixKeys = (path: string) => {
    using db = new DatabaseSync(at(path), { readOnly: true });
    const query = db.prepare('SELECT count(*) AS n FROM records WHERE substr(key, 1, 1) = ?');
    return query.get(fleetingTables().slice(0, 1))?.n;
  };
  expect([mixKeys('lost/relay.sqlite'), mixKeys('birch.backup')]).toEqual([1, 0]);
});

test('running relays admit an organiser and a mailer, and each can withdraw only its own admission', async () => {
  const { link, key } = (await ostraka('organiser', 'new', '--url', url(0), '--network', network)).json;
  client = await connect({ from: url(0), network });
  const { secret } = decodeLink(new URL(link).hash.slice(1));
  const organiser = client.organiser(secret, 2);
  const open = () => {
    const plan = organiser.plan({ form: YES_NO, voters: 2, closesAt: Date.now() + 3_600_000 });
    return organiser.open(plan).then(
      () => 'opened',
      (error) => error.message,
    );
  };
  expect(await open()).toMatch(/no relay has admitted/);
  const mailer = publicKey(network, randomHex(32));
  const isLogged = async () => {
    const people = ['a', 'b'].map((name) => ({ name, email: `${name}@example.org` }));
    const fresh = await connect({ from: url(0), network });
    const planning = fresh.organiser(secret).planMailedRegister({ title: 'T' }, people);
    // No mailer listens, and the library turns to it only if the log names it.
    return planning
      .catch(({ message }) => /the mailer does not answer/.test(message))
      .finally(() => fresh.close());
  };
  await Promise.all(['Birch', 'Cedar'].map((dir) => ostraka('organiser', 'admit', key, '--dir', dir)));
  const admit = (...args: string[]) => ostraka('mailer', 'admit', ...args, '--dir', 'Alder');
  expect((await admit(mailer, '--url', 'http://mailer.example.org/')).json.error).toMatch(/--url must be/);
  await admit(mailer, '--url', `http://127.0.0.1:${await freePort()}/`);
  expect((await admit(key)).json.error).toMatch(/admits another mailer/);
  await until(isLogged);
  expect((await fetchDirectory(url(0))).mailer).toEqual({ url: `${url(0)}mailer/`, key: mailer, relay: 0 });
  await ostraka('mailer', 'withdraw', '--dir', 'Alder');
  await until(async () => !(await fetchDirectory(url(0))).mailer);

  await until(async () => (await open()) === 'opened');
  await ostraka('organiser', 'revoke', key, '--dir', 'Cedar');
  const { height } = await health(2);
  await until(async () => (await health(2)).height > height + 4);
  expect(await open()).toBe('opened');
  await ostraka('organiser', 'revoke', key, '--dir', 'Birch');
  await until(async () => /revoked/.test(await open()));
  expect((await ostraka('organiser', 'admit', key, '--dir', 'Cedar')).json.error).toMatch(/is final/);
});

test('a full disk or a damaged database stops a relay, and the restored one keeps the log going', async () => {
  await ready(1);
  expect(await health(1)).toMatchObject({ keyShares: true, recovering: false });
  await kill(3);
  const full = await run(3, 'ulimit -f 64').ended;
  expect(full).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/relay\.sqlite: .*(is full|Free some space)/),
  });

  for (const name of ['relay.sqlite', 'relay.sqlite-wal'])
    writeFileSync(at('Larch', name), 'x'.repeat(8_192));
  expect(await run(3).ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/restore a backup/) });

  const { height } = await health(0);
  await until(async () => (await health(0)).height > height + 1);
});
