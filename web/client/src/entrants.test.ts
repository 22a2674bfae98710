import { beforeAll, expect, test } from 'vitest';
import { load } from './core.ts';
import { readEntrants } from './entrants.ts';

beforeAll(() => load());

const NAMES = ['Allée', 'Baker’s Row, 2'];
const TEXT = NAMES.join('\r\n');

test.each([
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['big-endian UTF-16 without a mark', Buffer.from(TEXT, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(TEXT.replace('’', '\x92'), 'latin1')],
  ['stray spaces and blank lines', '\n \u200BAlle\u0301e\u00A0\r\r\t\rBaker’s \t Row, 2 \n\n'],
  ['a column of a spreadsheet', 'Allée,,\n,,\n"Baker’s Row, 2",,\n'],
])('reads %s', (_, source) => {
  expect(readEntrants(source)).toEqual(NAMES);
});

test.each([
  ['A\n\nB\nA\u200E', /^line 4: "A" is also on line 1/],
  ['A\nB\x1b[2J', /^line 2: .*U\+001B/],
  [`A\n${'b'.repeat(201)}`, /^line 2: a name has at most 200/],
  ['A\n', /only one/],
  [new Uint8Array(), /there are none/],
  [Buffer.from('PK\x03\x04\x14\0\0\0'), /not a text file/],
])('refuses list %#', (source, message) => {
  expect(() => readEntrants(source)).toThrow(message);
});

test('a name of a million accents is refused like any long one', () => {
  expect(() => readEntrants(`Ash\nA${'\u0301\u0316'.repeat(500_000)}`)).toThrow('line 2: a name has at most');
});
