import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type BeaconState, connect, splitDrawLink } from 'ostraka';
import { randomHex } from 'ostraka/transport';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { launch, ostraka } from './support/cli.ts';
import { alterDraw } from './support/draws.ts';
import { startTestnet, type Testnet, until } from './support/testnet.ts';

const NAMES = ['Plot one', 'Allée Nord', 'Plot \u202Eeerht', 'Plot four'];

let net: Testnet;
beforeAll(async () => {
  net = await startTestnet({ period: 250 });
  vi.stubEnv('OSTRAKA_ORGANISER', net.organiserLink);
});
afterAll(() => net.stop());

function file(name: string, contents: string): string {
  writeFileSync(join(net.dir, name), contents);
  return join(net.dir, name);
}

test('a device whose clock is an hour fast still gets the latest round', async () => {
  const network = await connect({ from: net.url, network: net.local.id });
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() + 3_600_000);
  try {
    expect((await network.round()).round).toBeGreaterThan(0);
  } finally {
    clock.mockRestore();
    await network.close();
  }
});

// Together, since each mostly waits for rounds.
describe.concurrent('draws', () => {
  test('the monitor hears every relay, and agrees with a round that is asked for', async () => {
    const network = await connect({ from: net.url, network: net.local.id });
    let state: BeaconState | undefined;
    network.monitor((next) => {
      state = next;
    });
    await until(() => state?.relays.every((relay) => relay.state === 'up' && relay.delay !== undefined));
    await network.close();
    const { from: _from, delay: _delay, ...round } = state.rounds[0];
    expect(await net.client.round(round.round)).toMatchObject(round);
    expect(state.relays.filter((relay) => relay.falseProofs)).toEqual([]);
    await expect(net.client.round(round.round + 1e6)).rejects.toMatchObject({ code: 'no-round' });
  });

  test('a draw waits for its round, and only a true and timely one is logged', async () => {
    const request = { entrants: NAMES, winners: 'all' as const, when: { delay: 3_600_000 } };
    const draw = await net.organiser.draw(request);
    expect(await draw.status()).toMatchObject({ result: undefined });
    const stopping = new AbortController();
    await expect(draw.result({ signal: stopping.signal, onLook: () => stopping.abort() })).rejects.toThrow(
      'abort',
    );
    expect(await ostraka('draw', 'verify', draw.link(net.url))).toMatchObject({
      status: 1,
      json: { error: expect.stringContaining('use --wait') },
    });

    const { fragment } = splitDrawLink(alterDraw(draw.link(net.url), 'Plot one', 'Plot two'));
    await expect(net.client.draw(fragment).result()).rejects.toMatchObject({ code: 'no-draw' });
    await expect(net.organiser.draw({ ...request, when: { round: 1 } })).rejects.toThrow('no time to log');
    await expect(net.organiser.draw({ ...request, winners: -1 })).rejects.toThrow('from 1 to 4');
    await expect(net.client.organiser(randomHex(32)).draw(request)).rejects.toMatchObject({
      code: 'not-admitted',
    });
  });

  test('the commands make a draw, wait for it and refuse it altered', async () => {
    const out = join(net.dir, 'draw.txt');
    const names = file('names.txt', `\uFEFF${NAMES.join('\r\n\r\n')}`);
    const made = await ostraka('draw', 'new', names, '--winners', '2', '--in', '5', '--out', out);
    expect(made).toMatchObject({ status: 0, json: { entrants: 4, places: 2, network: net.local.id } });
    const { link, round } = made.json;
    expect(readFileSync(out, 'utf8')).toBe(`${link}\n`);

    const { json } = await ostraka('draw', 'verify', out, '--wait', '--network', net.local.id);
    const { order } = await net.client.draw(splitDrawLink(link).fragment).result();
    const { randomness } = await net.client.round(round);
    expect(json).toMatchObject({ drawn: true, order, winners: order.slice(0, 2), randomness });
    expect(order.toSorted()).toEqual(NAMES.toSorted());

    const { stdout } = await launch('draw', 'verify', link).ended;
    expect(stdout).toMatch(/^ {2}\d\. Plot \\u202eeerht$/m);
    expect(await ostraka('draw', 'verify', alterDraw(link, 'Plot one', 'Plot two'))).toMatchObject({
      status: 1,
      json: { error: expect.stringContaining('no such draw') },
    });
  });
});

test('bad input gives status 2, and never repeats the secret', async () => {
  const [good, twice] = [file('good.txt', 'A\nB'), file('twice.txt', 'A\nB\n\n A')];
  const cases: [string[], RegExp][] = [
    [['new', twice, '--order'], /twice.txt: line 4: "A" is also on line 1/],
    [['new', good, '--order', '--organiser', net.organiserLink], /names a file/],
    [['verify', net.organiserLink], /not a draw's link/],
    [[], /draw new, draw verify/],
  ];
  const check = async ([args, message]: (typeof cases)[number]) => {
    const { status, json, stderr } = await ostraka('draw', ...args);
    expect([status, json.error]).toEqual([2, expect.stringMatching(message)]);
    expect(stderr).not.toContain(net.organiserLink.slice(-20));
  };
  await Promise.all(cases.map(check));
});
