import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { ostraka } from './support/cli.ts';
import { memberList } from './support/shared.ts';

test('every sample list gives the same five members', async ({ skip }) => {
  const clean = memberList('clean.csv') ?? skip();
  const { members } = (await ostraka('members', 'check', clean)).json;
  expect(members).toHaveLength(5);
  expect(members[3]).toEqual({ name: 'José García, Jr.', email: 'jose@example.org' });
  for (const name of readdirSync(dirname(clean)).filter((name) => name !== 'README.md')) {
    const { status, json } = await ostraka('members', 'check', memberList(name));
    const lines = name === 'problems.csv' ? [7, 8] : [];
    expect([json.members, json.problems.map(({ line }) => line), status], name).toEqual([
      members,
      lines,
      Math.sign(lines.length),
    ]);
  }
});
