import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect, decodeLink, load, scopeOf } from 'ostraka';
import { expect, onTestFinished, test, vi } from 'vitest';
import { freePort, prepareFolder } from '../relay/src/local/folder.ts';
import { launch, ostraka } from './support/cli.ts';
import { choice, until, YES_NO } from './support/testnet.ts';

// As under `npm start`: the sources, and never their bundle.
vi.stubEnv('NODE_OPTIONS', '--conditions=ostraka-source');

function isRunning(pid: number) {
  try {
    return (
      process.kill(pid, 0) &&
      !/\) Z /.test(process.platform === 'linux' ? readFileSync(`/proc/${pid}/stat`, 'utf8') : '')
    );
  } catch {
    return false;
  }
}

async function dev(dir: string, port: number) {
  const run = launch('dev', '--dir', dir, '--port', String(port), '--json');
  onTestFinished(() => void run.child.kill());
  await until(() => run.output.stdout.endsWith('\n'));
  return { ...run, ...JSON.parse(run.output.stdout) };
}

test('dev serves a network that stops on Ctrl-C and comes back whole', async () => {
  const [dir, port] = [mkdtempSync(join(tmpdir(), 'ostraka-test-')), await freePort()];
  onTestFinished(() => rmSync(dir, { recursive: true }));
  // As 0.1.0 leaves it: at the first rules, and with no mailer.
  await prepareFolder(dir, { rules: 1 });
  const first = await dev(dir, port);
  expect(first.relays).toHaveLength(4);
  expect(await (await fetch(first.url)).text()).toContain('<html');
  expect(await (await fetch(`${first.url}health`)).json()).toMatchObject({
    ready: true,
    network: first.network,
  });
  expect(await (await fetch(`${first.url}metrics`)).text()).toMatch(/^ostraka_height \d+$/m);
  expect(await (await fetch(`${first.url}metrics`)).text()).toMatch(/^ostraka_seats 0$/m);
  expect((await (await fetch(`${first.url}health`)).json()).rules).toBe(2);
  for (const name of ['local.json', 'relay-0/keys.json', 'relay-0/relay.sqlite']) {
    expect(statSync(join(dir, name)).mode & 0o077).toBe(0);
  }

  for (const [args, cause] of [
    [['dev', '--dir', dir, '--port', String(port)], /port \d+ is in use/],
    [['dev', '--dir', dir, '--port', String(await freePort())], /already running/],
    [['relay', '--dir', join(dir, 'relay-0')], /another relay is using it/],
  ] as const) {
    expect((await ostraka(...args)).json.error).toMatch(cause);
  }

  await load();
  const link = decodeLink(new URL(first.organiser).hash.slice(1));
  const network = await connect({ from: first.url, network: link.network });
  onTestFinished(() => network.close());
  const organiser = network.organiser(link.secret);
  const people = ['ash', 'elm'].map((name) => ({ name, email: `${name}@example.org` }));
  const { plan } = await organiser.planMailed({ form: YES_NO, closesAt: Date.now() + 3_600_000 }, people);
  await organiser.open(plan);
  await organiser.mailer.attach(scopeOf(plan), { poll: plan.id }, { language: 'en', contact: '' });
  await organiser.mailer.send(scopeOf(plan));
  const inbox = async () => [
    ...new Set((await (await fetch(first.inbox)).text()).match(/(?<=#)[\w-]{100,}/g)),
  ];
  await until(async () => (await inbox()).length === 2);
  const secrets = (await inbox()).map((fragment) => decodeLink(fragment).secret);
  const voters = await Promise.all(secrets.map((secret) => network.voter({ poll: plan.id, secret })));
  await voters[0].cast(choice(1));

  const askForSample = async () => {
    const answer = await fetch(`${first.url}sample.json`, { headers: { 'sec-fetch-site': 'same-origin' } });
    return decodeLink((await answer.json()).fragment);
  };
  const [sample, another] = await Promise.all([askForSample(), askForSample()]);
  expect(sample.poll).not.toBe(another.poll);

  // A terminal sends Ctrl-C to the whole process group.
  process.kill(-first.child.pid, 'SIGINT');
  expect(await first.ended).toMatchObject({ status: 0, stderr: expect.stringMatching(/Stopped\.\n$/) });
  expect(first.relays.filter(({ pid }) => isRunning(pid))).toEqual([]);
  expect((await ostraka('dev', '--dir', dir, '--port', String(port), '--relays', '5')).json.error).toMatch(
    /has 4 relays/,
  );

  const second = await dev(dir, port);
  expect([second.network, second.organiser]).toEqual([first.network, first.organiser]);
  await until(() => voters[1].state.relays === 4 && !voters[1].state.trouble);
  const newcomer = await network.voter(sample);
  await Promise.all([voters[1].cast(choice(1)), newcomer.cast(choice(0))]);
  await organiser.close(plan.id);
  expect((await network.poll(plan.id).result()).tally.questions).toMatchObject([
    { count: { totals: [0, 2, 0] } },
  ]);

  const { totals } = (await network.poll(sample.poll).result()).tally.questions[0].count;
  expect(totals.reduce((sum, total) => sum + total)).toBe(6);
  expect(await network.poll(another.poll).status()).toMatchObject({ stage: 'open' });

  const logs = [0, 1, 2, 3].map((id) => readFileSync(join(dir, `relay-${id}/relay.log`), 'utf8')).join('');
  expect(logs).toContain('"event":"stopped"');
  for (const forbidden of ['127.0.0.1', '12D3Koo', link.secret, 'example.org', ...secrets])
    expect(logs).not.toContain(forbidden);

  second.child.kill('SIGKILL');
  await until(() => !second.relays.some(({ pid }) => isRunning(pid)));
});

test("a restart keeps the operator's ICE servers", async () => {
  const dir = mkdtempSync(join(tmpdir(), 'ostraka-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const [file, iceServers] = [join(dir, 'network.json'), [{ urls: 'stun:192.0.2.1' }]];
  writeFileSync(file, JSON.stringify({ ...(await prepareFolder(dir, {})).directory, iceServers }));
  expect((await prepareFolder(dir, {})).directory.iceServers).toEqual(iceServers);
  expect(JSON.parse(readFileSync(file, 'utf8')).iceServers).toEqual(iceServers);
});
