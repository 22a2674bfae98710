/** Relays on hosts of their own, set up by the operators' guide alone, grow from four to seven and shrink to four. */
import { copyFileSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { multiaddr } from '@multiformats/multiaddr';
import { createLibp2p } from 'libp2p';
import { connect, decodeLink, type Network, type PollPlan, verifyRecord } from 'ostraka';
import { openBeacon } from 'ostraka/beacon';
import { RoundFetch } from 'ostraka/core';
import { Channel, CLIENT_PROTOCOL, fetchDirectory, libp2pOptions, peerIdOf, sleep } from 'ostraka/transport';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { start } from './support/cli.ts';
import { flood } from './support/flood.ts';
import { hasOwnNetwork, startHosts } from './support/hosts.ts';
import { install } from './support/package.ts';
import { choice, scratchFolder, until, YES_NO } from './support/testnet.ts';

if (!hasOwnNetwork)
  console.warn('Skipping the relays in network namespaces: `unshare --net` is not allowed here.');

describe.runIf(hasOwnNetwork)('a federation on separate hosts', () => {
  const NAMES = ['Alder', 'Birch', 'Cedar', 'Damson', 'Elm', 'Fir', 'Gean'];
  const [FOUNDERS, NEWCOMERS, LAST] = [
    [0, 1, 2, 3],
    [4, 5, 6],
    [3, 4, 5, 6],
  ];
  const env = { ...process.env, NODE_OPTIONS: '', OSTRAKA_HOST: '0.0.0.0', OSTRAKA_HISTORY_BLOCKS: '16' };
  const running: ReturnType<typeof start>[] = [];
  const clients: Network[] = [];
  let project: string;
  let command: string;
  let lan: Awaited<ReturnType<typeof startHosts>>;
  let network: string;
  let organiser: string;
  let plan: PollPlan;

  const url = (id: number) => `http://${lan.hosts[id].address}:8700/`;
  const on = (id: number, ...args: string[]) =>
    start('nsenter', [...lan.hosts[id].enter, process.execPath, command, ...args], { cwd: project, env });
  const ostraka = async (id: number, ...args: string[]) => {
    const { status, stdout } = await on(id, ...args, '--json').ended;
    return { status, ...JSON.parse(stdout) };
  };
  const change = (ids: number[], ...args: string[]) =>
    Promise.all(ids.map((id) => ostraka(id, 'change', '--dir', NAMES[id], ...args)));
  const health = (id: number) =>
    fetch(`${url(id)}health`, { signal: AbortSignal.timeout(3_000) })
      .then((answer) => answer.json())
      .catch(() => ({}));
  const reach = (ids: number[], holds: (health) => unknown) =>
    Promise.all(ids.map((id) => until(async () => holds(await health(id)) || (await sleep(200)))));
  const run = (id: number) => {
    copyFileSync(join(project, 'network.json'), join(project, NAMES[id], 'network.json'));
    running[id] = on(id, 'relay', '--dir', NAMES[id]);
  };
  const stop = async (id: number) => {
    running[id]?.child.kill('SIGTERM');
    await running[id]?.ended;
  };
  const vote = async (client: Network, index: number) => {
    const voter = await client.voter({ poll: plan.id, secret: plan.secrets[index] });
    await voter.cast(choice(index % 2)).finally(() => voter.close());
  };

  beforeAll(async () => {
    project = scratchFolder();
    command = install(project).command;
    lan = await startHosts(NAMES.length);
  });

  afterAll(async () => {
    await Promise.all([...clients.map((client) => client.close()), ...NAMES.map((_, id) => stop(id))]);
    lan.stop();
    rmSync(project, { recursive: true });
  });

  test('four found it, and a poll opens', async () => {
    await Promise.all(
      NAMES.map((name, id) =>
        ostraka(id, 'init', '--dir', name, '--name', name, '--address', `ws://${lan.hosts[id].address}:8701`),
      ),
    );
    const descriptors = FOUNDERS.map((id) => `${NAMES[id]}/descriptor.json`);
    ({ network } = await ostraka(0, 'found', ...descriptors, '--period', '700', '--epoch', '8'));
    for (const id of FOUNDERS) run(id);
    await reach(FOUNDERS, (it) => it.ready);
    const { link, key } = await ostraka(0, 'organiser', 'new', '--url', url(0), '--network', network);
    await ostraka(0, 'organiser', 'admit', key, '--dir', 'Alder');
    clients.push(await connect({ from: url(0), network }));
    organiser = decodeLink(new URL(link).hash.slice(1)).secret;
    const organising = clients[0].organiser(organiser);
    plan = organising.plan({ form: YES_NO, voters: 3, closesAt: Date.now() + 3_600_000 });
    await until(() =>
      organising.open(plan).then(
        () => true,
        () => false,
      ),
    );
    await vote(clients[0], 0);
  });

  test('three join with unequal stakes, once a quorum of operators agrees', async () => {
    for (const id of NEWCOMERS) run(id);
    const args = [
      ...NEWCOMERS.flatMap((id) => ['--add', `${NAMES[id]}/descriptor.json`]),
      '--stake',
      'Damson=2',
      '--stake',
      'Elm=2',
    ];
    const [[outsider], [unknown], [first, second]] = await Promise.all([
      change([4], ...args),
      change([3], '--remove', 'Rowan'),
      change([0, 1], ...args),
    ]);
    expect(outsider).toMatchObject({ status: 1, error: 'this relay is not in the committee' });
    expect(unknown).toMatchObject({ status: 2, error: expect.stringContaining('they are Alder, Birch') });
    expect([first.begun, second.begun, second.id]).toEqual([false, false, first.id]);
    expect(await change([2], ...args)).toMatchObject([{ id: first.id, begun: true }]);

    await reach(
      [...NAMES.keys()],
      (it) => it.ready && it.term === 1 && it.keyShares && it.missingRounds === 0,
    );
    for (const id of NEWCOMERS) expect(running[id].output.stderr).toContain('state copied');
    await vote(clients[0], 1);
    await until(() => clients[0].relays.length === 7);
  });

  test('three founders leave, and erase their secrets', async () => {
    const args = [
      ...['Alder', 'Birch', '2'].flatMap((name) => ['--remove', name]),
      '--stake',
      'Damson=1',
      '--stake',
      'Elm=1',
    ];
    // These hold seven of the nine units of stake.
    await change([0, 3, 4, 5, 6], ...args);
    await reach([0, 1, 2], (it) => it.role === 'retired' && !it.keyShares);
    await Promise.all([0, 1, 2].map(stop));
    expect(readFileSync(join(project, 'Alder/keys.json'), 'utf8')).not.toContain('dealing');
    await reach(LAST, (it) => it.ready && it.term === 2);
    expect(await ostraka(6, 'status', '--dir', 'Gean')).toMatchObject({
      change: { progress: { state: 'done' } },
      relays: LAST.map((id) => ({ name: NAMES[id], keyShares: true })),
    });
    // The old client's own address for the network is gone.
    await vote(clients[0], 2);
    clients.push(await connect({ from: url(5), network }));
    expect(clients[1].relays.map(({ id }) => id)).toEqual(LAST);
    await clients[1].organiser(organiser).close(plan.id);
  });

  test('a partition stalls the log, and it heals', async () => {
    for (const id of [5, 6]) lan.hosts[id].setApart(true);
    await sleep(4_000);
    const { height } = await health(3);
    await sleep(8_000);
    expect((await health(3)).height).toBe(height);
    for (const id of [5, 6]) lan.hosts[id].setApart(false);
    await reach(LAST, (it) => it.height > height + 2);
  });

  test('300 phones behind one address are served, and a ballot gets through a flood of forgeries', async () => {
    const organising = clients[1].organiser(organiser);
    const other = organising.plan({ form: YES_NO, voters: 64, closesAt: Date.now() + 3_600_000 });
    await organising.open(other);
    const directory = await fetchDirectory(url(4));
    const node = await createLibp2p({ ...libp2pOptions(), connectionManager: { maxConnections: 400 } });
    onTestFinished(() => node.stop());

    const [relay] = clients[1].relays;
    const address = multiaddr(`${directory.addresses[relay.id][0]}/p2p/${peerIdOf(relay)}`);
    const phones: Channel[] = [];
    const arrive = async (count: number) => {
      while (phones.length < count) {
        const connection = await node.dial(address, { force: true });
        phones.push(new Channel(connection, await connection.newStream(CLIENT_PROTOCOL), 1 << 20));
      }
    };
    // The flood takes the whole processor, so only the last arrive during it.
    await arrive(280);
    const garbage = await flood(directory, other.id, other.secrets[0], 100);
    onTestFinished(() => garbage.stop());
    await arrive(300);
    const { round } = await health(3);
    const answers = await Promise.all(
      phones.map((phone) => phone.trySend(new RoundFetch(1).request()) && phone.read()),
    );
    expect(answers.every((answer) => answer.length > 200)).toBe(true);
    const voter = await clients[1].voter({ poll: other.id, secret: other.secrets[1] });
    await voter.cast(choice(0)).finally(() => voter.close());
    await reach(LAST, (it) => it.round > round + 3 && garbage.sent.forged > 500);
    expect((await clients[1].poll(other.id).status()).voted).toBe(1);
  });

  test('the poll is counted, its record verifies, and a newcomer proves every round', async () => {
    const { tally } = await clients[1].poll(plan.id).result();
    expect(tally.questions[0].count.totals).toEqual([2, 1, 0]);
    const record = await clients[1].poll(plan.id).record();
    expect((await verifyRecord(record, { network })).result.tally).toEqual(tally);

    const beacon = await openBeacon({ url: url(6), network });
    const { round: last } = await beacon.get();
    for (let round = 1; round <= last; round++) expect((await beacon.get(round)).round).toBe(round);
  });
});
