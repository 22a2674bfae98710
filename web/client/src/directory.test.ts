import { expect, test } from 'vitest';
import { parseDirectory } from './directory.ts';
import { OstrakaError } from './errors.ts';

const VALID = JSON.stringify({ version: 1, genesis: '01ab', addresses: { 0: ['/ip4/127.0.0.1/tcp/1/ws'] } });

test.each([
  '',
  'null',
  '[]',
  '<html>',
  VALID.replace(':1,', ':2,'),
  VALID.replace('ab', 'xy'),
  VALID.replace(/\[.*\]/, '7'),
])('refuses %j', (text) => expect(() => parseDirectory(text)).toThrow(/network\.json/));

test.each([
  [' \n', 'is empty'],
  ['<!doctype html>', 'is a web page'],
  ['{\n  "version": 1,\n}', 'is not valid JSON (line 3 column 1)'],
  ['{}', 'of version 1'],
  ['{"version":1,"genesis":"01"}', 'must list up to 8 addresses'],
  [VALID.replace('{', '{"iceServers":[{}],'), 'must have 1 to 4 urls'],
  [VALID.replace('{', '{"iceServers":[{"urls":"stun:a","username":"u"}],'), 'a username and a credential'],
  [VALID.replace('{', '{"iceServers":7,'), 'up to 4 iceServers'],
  ...['data:,', 'https://a:b@example.org/', 'mailer/?a', ''].map((url) => [
    JSON.stringify({ ...JSON.parse(VALID), mailer: { url, key: 'ab'.repeat(32), relay: 0 } }),
    '"mailer" must have',
  ]),
  [VALID.replace('01ab', '01a'), '"genesis" must be whole bytes'],
  [VALID.replace('/ip4/127.0.0.1/tcp/1/ws', 'wss://example.org'), '"wss://example.org" is not an address'],
])('says what is wrong with %j', (text, cause) => expect(() => parseDirectory(text)).toThrow(cause));

test('a description with any one character changed is well formed, or refused with a code', () => {
  const outcomes = new Set();
  for (let at = 0; at < VALID.length; at++) {
    for (const character of ['', '"', '0', '[', '{', ',', 'é']) {
      try {
        const { genesis, addresses } = parseDirectory(VALID.slice(0, at) + character + VALID.slice(at + 1));
        outcomes.add([genesis, ...Object.values(addresses).flat()].every((text) => typeof text === 'string'));
      } catch (error) {
        outcomes.add(error instanceof OstrakaError && error.code);
      }
    }
  }
  expect(outcomes).toEqual(new Set([true, 'invalid-input']));
});

const withIce = (iceServers: unknown): string => JSON.stringify({ ...JSON.parse(VALID), iceServers });
const TURN = {
  urls: ['turn:192.0.2.1?transport=udp', 'turns:example.org:443'],
  username: 'u',
  credential: 'c',
};

test('ICE servers are optional, and keep their known fields', () => {
  expect(parseDirectory(VALID)).not.toHaveProperty('iceServers');
  const servers = [{ urls: 'stun:[2001:db8::1]:3478' }, TURN];
  const given = servers.map((server) => ({ ...server, other: 1 }));
  expect(parseDirectory(withIce(given)).iceServers).toEqual(servers);
});

test.each(
  [
    null,
    {},
    [null],
    ['stun:example.org'],
    [{ urls: [] }],
    [{ urls: null }],
    [{ urls: [['stun:example.org']] }],
    [{ urls: 'https://example.org' }],
    [{ urls: 'stun://example.org' }],
    [{ urls: 'stun:example.org:65536' }],
    [{ urls: 'stun:example.org?transport=udp' }],
    [{ urls: `stun:${'a'.repeat(256)}` }],
    [{ urls: Array(5).fill('stun:example.org') }],
    [{ urls: 'turn:example.org' }],
    [{ ...TURN, credential: 7 }],
    [{ ...TURN, username: 'u'.repeat(257) }],
    Array(5).fill(TURN),
  ].map((servers) => [servers]),
)('refuses the ICE servers %j', (servers) =>
  expect(() => parseDirectory(withIce(servers))).toThrow(/network\.json/),
);
