import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from './database.ts';

const of = (...bytes: number[]) => Uint8Array.from(bytes);

function newPath() {
  const dir = mkdtempSync(join(tmpdir(), 'ostraka-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  return join(dir, 'relay.sqlite');
}

test('writes show at once in byte order, and last only once committed', () => {
  const path = newPath();
  const first = new Database(path, 'us');
  for (const key of [of(2), of(1, 255), of(1, 0), of(1)]) first.put(key, key.slice(1));
  first.commit();
  first.clear(of(1, 0), of(2));
  expect(first.scan(of(), of(9), 9).map(([key]) => key)).toEqual([of(1), of(2)]);
  first.close();

  const second = new Database(path, 'us');
  expect(second.scan(of(1), of(2), 2)).toEqual([
    [of(1), of()],
    [of(1, 0), of(0)],
  ]);
  expect([second.get(of(1, 255)), second.get(of(3))]).toEqual([of(255), undefined]);
  second.close();
});

test("another relay's file, a later version and a damaged file are refused by name", () => {
  const [foreign, later, damaged] = [newPath(), newPath(), newPath()];
  new Database(foreign, 'them').close();
  expect(() => new Database(foreign, 'us')).toThrow(/belongs to another relay/);
  const raw = new DatabaseSync(later);
  raw.exec('PRAGMA user_version = 2');
  raw.close();
  expect(() => new Database(later, 'us')).toThrow(/has version 2, and this release reads version 1/);
  writeFileSync(damaged, 'not a database, but long enough to be taken for one');
  expect(() => new Database(damaged, 'us')).toThrow(/cannot open .*relay\.sqlite: file is not a database/);
});

test('a second opening is refused, and a database that has gone counts as restored', () => {
  const path = newPath();
  const first = new Database(path, 'us');
  expect(first.restoredAt).toBeUndefined();
  expect(() => new Database(path, 'us')).toThrow(/another relay is using it/);
  first.close();

  rmSync(path);
  const before = Date.now();
  const second = new Database(path, 'us');
  second.close();
  expect(second.restoredAt).toBeGreaterThanOrEqual(before);
  const third = new Database(path, 'us');
  third.close();
  expect(third.restoredAt).toBe(second.restoredAt);
});
