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
