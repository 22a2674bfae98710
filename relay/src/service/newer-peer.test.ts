import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CommitteeQuery } from 'ostraka/core';
import { viewOf } from 'ostraka/transport';
import { afterAll, expect, test, vi } from 'vitest';
import { prepareFolder } from '../local/folder.ts';
import { readHome } from './config.ts';
import { Engine } from './engine.ts';
import { openRecords } from './machine.ts';

const [NEWER, GARBLED] = [Uint8Array.of(2, 99, 99), Uint8Array.of(1, 99, 99)];

const dir = mkdtempSync(join(tmpdir(), 'ostraka-test-'));
const { relays, directory } = await prepareFolder(dir, {});
const [home, view, outlet] = [readHome(relays[0].folder), viewOf(directory), { shun: vi.fn() }];
const { database, start } = await openRecords(home.database, view, home.keys, '');
const engine = new Engine(start(0), database, outlet);

afterAll(async () => {
  await engine.stop();
  database.close();
  rmSync(dir, { recursive: true });
});

test("a relay's message of a later version is passed over, and a garbled one is not", async () => {
  engine.receive(1, NEWER);
  await vi.waitUntil(() => engine.newerPeers.has(1));
  expect([engine.blamed, outlet.shun.mock.calls]).toEqual([0, []]);
  for (const message of [GARBLED, Uint8Array.of(0)])
    expect(() => engine.receive(1, message)).toThrow(expect.objectContaining({ code: 'malformed' }));
});

test('a request of a later version is refused in words that send the client to the next relay', async () => {
  const answer = await engine.ask(NEWER, 0);
  expect(() => new CommitteeQuery().accept(view, 0, 0, answer)).toThrow(
    expect.objectContaining({ code: 'busy', message: expect.stringContaining('earlier release') }),
  );
});

test('a client takes an answer of a later version for its own age, and not for a lie', () => {
  const accept = (answer: Uint8Array) => () => new CommitteeQuery().accept(view, 0, 0, answer);
  expect(accept(NEWER)).toThrow(expect.objectContaining({ code: 'outdated' }));
  expect(accept(GARBLED)).toThrow(expect.objectContaining({ code: 'malformed' }));
});
