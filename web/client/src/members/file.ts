/** A file of members as text, whatever it was saved as. */
import { strFromU8, unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { OstrakaError } from '../errors.ts';
import { decodeText } from '../text.ts';
import { tidy } from './cells.ts';

export const MAX_MEMBER_FILE = 64 << 20;
const MAX_UNPACKED = 256 << 20;
/** The reader fills the whole rectangle up to the last cell. */
const MAX_CELLS = 20_000_000;
/** The attribute that places a row or a cell, with any prefix. */
const PLACE = /(?:[\s"']|(?<!\sxmlns):)r\s*=\s*["']([^"']*)/g;
const TOO_LARGE = 'the workbook is too large; copy the names and addresses to a new one';

const refusal = (cause: string): OstrakaError => new OstrakaError('invalid-input', cause);

/** A workbook gives its first sheet with an address in it, or else its first, with tabs between the cells. */
export async function memberText(file: Uint8Array): Promise<string> {
  const magic = String.fromCharCode(...file.subarray(0, 4));
  if (magic === '\xd0\xcf\x11\xe0') {
    throw refusal(
      'this is an old or password-protected Excel file; save it as .xlsx or CSV, with no password',
    );
  }
  if (magic !== 'PK\x03\x04' || file.length > MAX_MEMBER_FILE) return decodeText(file, MAX_MEMBER_FILE);
  try {
    // A chart has no data. Any number of sheets can share one part, and any number of cells one text.
    const tables = [...new Set((await readWorkbook(bounded(file))).map(({ data }) => data ?? []))];
    if (tables.reduce((sum, table) => sum + lengthOf(table), 0) > MAX_UNPACKED) throw refusal(TOO_LARGE);
    const sheets = tables.map((table) => table.map(lineOf).join('\n'));
    return sheets.find((sheet) => sheet.includes('@')) ?? sheets.find((sheet) => sheet.trim()) ?? '';
  } catch (error) {
    if (error instanceof OstrakaError) throw error;
    throw refusal('this is not a whole Excel workbook; save it as .xlsx or CSV');
  }
}

function lengthOf(table: unknown[][]): number {
  let length = 0;
  for (const row of table) for (const cell of row) if (typeof cell === 'string') length += cell.length;
  return length;
}

function lineOf(row: unknown[]): string {
  const cells = row.map((cell) => tidy(String(cell ?? '')));
  return cells.map((cell) => (cell.includes('"') ? `"${cell.replaceAll('"', '""')}"` : cell)).join('\t');
}

/**
 * The workbook's XML within our limits. It is stored uncompressed, since the reader would otherwise start a
 * worker that the pages' security policy forbids.
 */
function bounded(file: Uint8Array): Uint8Array {
  let size = 0;
  const parts = unzipSync(file, {
    filter({ name, originalSize }) {
      if (!/\.(xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > MAX_UNPACKED) throw refusal(`the workbook unpacks to more than ${MAX_UNPACKED >> 20} MiB`);
      return true;
    },
  });
  let cells = 0;
  for (const part of Object.values(parts)) {
    const xml = strFromU8(part, true);
    if (!xml.includes('sheetData')) continue;
    let [rows, columns] = [0, 1];
    for (const [, place = ''] of xml.matchAll(PLACE)) {
      const [, letters = '', row] = /^([A-Z]*)(\d+)$/.exec(place) ?? [];
      // The reader would take 1e9 for a row's number, and make that many.
      if (!row) throw new Error('a place is misspelt');
      const column = [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0);
      [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
    }
    cells += rows * columns;
  }
  if (!(cells <= MAX_CELLS)) throw refusal(TOO_LARGE);
  return zipSync(parts, { level: 0 });
}
