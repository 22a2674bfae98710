import { OstrakaError } from './errors.ts';

const MAX_NORMALISED = 2_000;

export const LINE_END = /\r\r?\n|[\r\n\u2028\u2029]/;
/** Invisible characters that come with copied text. Joiners are part of some names, and stay. */
export const STRAY = /[\u00AD\u200B\u2060\uFEFF]/g;

/** Sorting a run of accents takes quadratic time, so a text that is too long for any name is left as it is. */
export function normalised(text: string, form: 'NFC' | 'NFD' = 'NFC'): string {
  return text.length > MAX_NORMALISED ? text : text.normalize(form);
}

/** Reads a file as UTF-8, UTF-16 or, failing those, Windows-1252. */
export function decodeText(bytes: Uint8Array, maxBytes: number): string {
  if (bytes.length > maxBytes) {
    throw new OstrakaError('invalid-input', `the file is over the limit of ${maxBytes >> 20} MiB`);
  }
  const [first, second] = bytes;
  const isLittle = (first === 0xff && second === 0xfe) || (first !== 0 && second === 0);
  const isBig = (first === 0xfe && second === 0xff) || (first === 0 && second !== 0);
  let text: string;
  try {
    text = new TextDecoder(isLittle ? 'utf-16le' : isBig ? 'utf-16be' : 'utf-8', { fatal: true }).decode(
      bytes,
    );
  } catch {
    text = new TextDecoder('windows-1252').decode(bytes).replace(/^ï»¿/, '');
  }
  if (text.includes('\0')) {
    throw new OstrakaError('invalid-input', 'this is not a text file; save it as plain text');
  }
  // DOS tools end a file with Ctrl-Z.
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}
