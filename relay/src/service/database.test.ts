import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Database, ERASE_MILLIS } from './database.ts';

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

test('a secret that is cleared or replaced leaves every file, once no backup is reading', () => {
  vi.useFakeTimers({ toFake: ['performance'] });
  const path = newPath();
  const database = new Database(path, 'us');
  onTestFinished(() => {
    database.close();
    vi.useRealTimers();
  });
  const secrets = ['a mix key', 'an old share'];
  const left = () => {
    vi.advanceTimersByTime(ERASE_MILLIS);
    database.commit();
    // Closing a file would drop this process's locks on it.
    const files = readdirSync(dirname(path)).map((name) => join(dirname(path), name));
    const bytes = execFileSync('cat', files);
    return secrets.filter((secret) => bytes.includes(secret));
  };
  for (const [index, secret] of secrets.entries()) database.put(of(index), Buffer.from(secret.repeat(900)));
  database.commit();
  expect(left()).toEqual(secrets);

  const backup = new DatabaseSync(path, { readOnly: true });
  backup.exec('BEGIN; SELECT * FROM records');
  database.clear(of(0), of(1));
  database.put(of(1), Buffer.from('a new share'));
  database.commit();
  expect(left()).toEqual(secrets);
  backup.close();
  expect(left()).toEqual([]);
  expect(Buffer.from(database.get(of(1))).toString()).toBe('a new share');
});
