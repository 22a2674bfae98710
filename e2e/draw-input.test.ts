import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ostraka } from './support/cli.ts';
import { scratchFolder } from './support/testnet.ts';

const SECRET = 'Zq'.repeat(44);
const LINK = `http://127.0.0.1/#${SECRET}`;

const dir = scratchFolder();
afterAll(() => rmSync(dir, { recursive: true }));

function file(name: string, contents: string) {
  writeFileSync(join(dir, name), contents);
  return join(dir, name);
}

const names = file('names.txt', 'A\nB');

test.concurrent.each([
  [['new', file('twice.txt', 'A\nB\n\n A'), '--order'], /twice.txt: line 4: "A" is also on line 1/],
  [['new', names, '--order', '--organiser', LINK], /names a file/],
  [['new', names, '--order', '--organiser', file('link.txt', LINK)], /whole organiser link/],
  [['verify', LINK], /not a draw's link/],
  [[], /draw new, draw verify/],
])('bad input %# gives status 2, and never repeats a secret', async (args, message) => {
  const { status, json, stderr } = await ostraka('draw', ...args);
  expect([status, json.error]).toEqual([2, expect.stringMatching(message)]);
  expect(stderr).not.toContain(SECRET);
});
