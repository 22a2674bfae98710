import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ostraka } from '../support/cli.ts';
import { election } from '../support/shared.ts';
import { scratchFolder } from '../support/testnet.ts';

const dir = scratchFolder();
afterAll(() => rmSync(dir, { recursive: true }));

test('Debian 2007, cast through real relays, elects Sam Hocevar', { timeout: 600_000 }, async ({ skip }) => {
  const [path, record] = [election('debian-2007.toi') ?? skip(), join(dir, 'debian.ostraka')];
  const { status, json, stderr } = await ostraka('rehearse', path, '--method', 'schulze', '--record', record);
  expect(status, stderr).toBe(0);
  expect(json).toMatchObject({
    ballots: 482,
    winners: ['Sam Hocevar'],
    traced: 0,
    network: expect.stringMatching(/^[0-9a-f]{64}$/),
  });
  expect(json).toMatchObject((await ostraka('count', path, '--method', 'schulze')).json);
  expect(stderr).toContain('482/482');
  const { seconds: _seconds, phases: _phases, ...rehearsed } = json;
  expect((await ostraka('verify', record, '--network', json.network)).json).toMatchObject(rehearsed);
});
