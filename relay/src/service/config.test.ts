import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readDirectory, readSettings } from './config.ts';
import { newKeys, readKeys } from './keys.ts';

const USUAL = {
  version: 1,
  network: 'network.json',
  host: '127.0.0.1',
  port: 1,
  httpPort: 2,
  organisers: [],
};

function folder(name: string, text: string | Uint8Array) {
  const dir = mkdtempSync(join(tmpdir(), 'ostraka-test-'));
  onTestFinished(() => rmSync(dir, { recursive: true }));
  writeFileSync(join(dir, name), text, { mode: 0o644 });
  return dir;
}

const settings = (change: object, environment = {}) =>
  readSettings(folder('relay.json', JSON.stringify({ ...USUAL, ...change })), environment);

test('the environment overrides the file, and an empty variable does not', () => {
  const environment = {
    OSTRAKA_PORT: '9',
    OSTRAKA_HOST: '::',
    OSTRAKA_PAGES: 'false',
    OSTRAKA_HTTP_PORT: '',
  };
  expect(settings({ pages: true }, environment)).toEqual({ ...USUAL, port: 9, host: '::', pages: false });
});

test('a file that Notepad saved is read', () => {
  expect(
    readSettings(folder('relay.json', Buffer.from(`\ufeff${JSON.stringify(USUAL)}\r\n`, 'utf16le')), {}),
  ).toEqual(USUAL);
});

test.each([
  [{ httpport: 3 }, {}, /unknown field "httpport"/],
  [{ host: 'relay.example.org' }, {}, /"host" must be an IP address/],
  [{ organisers: ['ab'] }, {}, /"organisers" must be a list/],
  [{ port: undefined }, {}, /"port" must be a port/],
  [{ revoked: [7] }, {}, /"revoked" must be a list/],
  [{ constructor: 3 }, {}, /unknown field "constructor"/],
  [{ tlsKey: 'key.pem' }, {}, /TLS needs both/],
  [{}, { OSTRAKA_PORT: '80x' }, /OSTRAKA_PORT must be a port/],
  [{}, { OSTRAKA_PORT: '2' }, /must differ/],
  [{}, { OSTRAKA_PAGES: 'yes' }, /true or false/],
])('a wrong setting is named: %#', (change, environment, cause) => {
  expect(() => settings(change, environment)).toThrow(cause);
});

test('broken JSON is named with its path and its line', () => {
  const text = '{\n  "version": 1,\n}';
  expect(() => readSettings(folder('relay.json', text))).toThrow('relay.json is not valid JSON (line 3');
  const path = join(folder('theirs.json', text), 'theirs.json');
  expect(() => readDirectory(path)).toThrow(`${path} is not valid JSON (line 3`);
});

test('keys that others can read are refused', () => {
  const dir = folder('keys.json', JSON.stringify(newKeys()));
  chmodSync(join(dir, 'keys.json'), 0o640);
  expect(() => readKeys(dir)).toThrow(/chmod 600/);
});
