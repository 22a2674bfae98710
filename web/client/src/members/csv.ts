import type { PersonalLink } from '../roll.ts';

/** What a spreadsheet would take for the start of a formula, in ASCII or full width. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;
/** Tells spreadsheets that the file is UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

function cell(text: string): string {
  return `"${(FORMULA.test(text) ? `'${text}` : text).replaceAll('"', '""')}"`;
}

/** Safe to open in a spreadsheet. */
export function toCsv(rows: string[][]): string {
  return BYTE_ORDER_MARK + rows.map((row) => `${row.map(cell).join(',')}\r\n`).join('');
}

/** Undoes the guard that {@link toCsv} puts before a formula. */
export function unguarded(text: string): string {
  return text.startsWith("'") && FORMULA.test(text.slice(1)) ? text.slice(1) : text;
}

/** For a mail merge, and for `ostraka invite`. */
export function linksAsCsv(links: PersonalLink[]): string {
  return toCsv([
    ['Number', 'Name', 'Email', 'Link'],
    ...links.map(({ number, name = '', email, link }) => [
      `${number}`,
      name === email ? '' : name,
      email,
      link,
    ]),
  ]);
}
