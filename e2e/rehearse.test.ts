import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ostraka } from './support/cli.ts';
import { election } from './support/shared.ts';

test('Debian 2007, cast through real relays, elects Sam Hocevar', { timeout: 600_000 }, async ({ skip }) => {
  const path = election('debian-2007.toi') ?? skip();
  const { status, json, stderr } = await ostraka('rehearse', path, '--method', 'schulze');
  expect(status, stderr).toBe(0);
  expect(json).toMatchObject({
    ballots: 482,
    winners: ['Sam Hocevar'],
    traced: 0,
    network: expect.stringMatching(/^[0-9a-f]{64}$/),
  });
  expect(json).toMatchObject((await ostraka('count', path, '--method', 'schulze')).json);
  expect(stderr).toContain('482/482');
});

test('five relays and several rings count as the file does', async () => {
  const dir = mkdtempSync(join(tmpdir(), 'ostraka-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  const path = join(dir, 'trees.blt');
  writeFileSync(path, '3 2\n7 1 2 0\n2 2 0\n3 3 2 0\n1 0\n0\n"Ash"\n"Birch"\n"Cedar"\n"Trees"\n');
  const { json } = await ostraka('rehearse', path, '--method', 'stv', '--relays', '5', '--ring', '4');
  expect(json).toMatchObject({
    ...(await ostraka('count', path, '--method', 'stv')).json,
    ballots: 13,
    relays: 5,
  });
});
