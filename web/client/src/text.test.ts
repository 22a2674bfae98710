import { expect, test } from 'vitest';
import { decodeText } from './text.ts';

const TEXT = 'Zoë,O’Neil €\n1,2';
const ANSI = Buffer.from('Zo\xeb,O\x92Neil \x80\n1,2', 'latin1');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark and a Ctrl-Z', Buffer.from(`\uFEFF${TEXT}\x1a`)],
  ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
  ['UTF-16 without a mark', Buffer.from(TEXT, 'utf16le')],
  ['big-endian UTF-16 without a mark', Buffer.from(TEXT, 'utf16le').swap16()],
  ['Windows-1252', ANSI],
  ['Windows-1252 after the mark of UTF-8', Buffer.concat([Buffer.from('\uFEFF'), ANSI])],
])('reads %s', (_, bytes) => {
  expect(decodeText(bytes, 1 << 20)).toBe(TEXT);
});

test('one accent far down a file decides its encoding', () => {
  expect(decodeText(Buffer.from(`${'a'.repeat(500_000)}é`, 'latin1'), 1 << 20).at(-1)).toBe('é');
});

test('what is too long or is not text is refused', () => {
  expect(() => decodeText(new Uint8Array((1 << 20) + 1), 1 << 20)).toThrow('limit of 1 MiB');
  expect(() => decodeText(new Uint8Array(1_000_001), 1_000_000)).toThrow('limit of 1 MB');
  expect(() => decodeText(Buffer.from('%PDF\0'), 1 << 20)).toThrow('not a text file');
});
