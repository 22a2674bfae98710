/** Splits a list into lines, and lines into cells, within the limits. */
import Papa from 'papaparse';
import { OstrakaError } from '../errors.ts';
import { LINE_END } from '../text.ts';
import { tidy } from './cells.ts';
import { unguarded } from './csv.ts';
import { MAX_MEMBER_FILE } from './file.ts';

export const SEPARATORS = ['\t', ';', ',', '|'];
/** So many rows decide the layout. */
export const SAMPLE = 200;

const MAX_LINES = 1_100_000;
const MAX_SEPARATORS = 10_000_000;
/** Enough for a mail's recipients on one line, with a comma in each name. */
const MAX_SEPARATORS_IN_LINE = 250_000;

export interface Row {
  line: number;
  /** With no empty ones at the end. */
  cells: string[];
}

export const textOf = ({ cells }: Row): string => cells.filter(Boolean).join(', ');

export function linesOf(text: string): string[] {
  const refusal = (limit: string) => new OstrakaError('invalid-input', `a list has at most ${limit}`);
  const lines = text.length > MAX_MEMBER_FILE ? undefined : text.split(LINE_END, MAX_LINES + 1);
  if (!lines || lines.length > MAX_LINES)
    throw refusal(`${MAX_LINES} lines and ${MAX_MEMBER_FILE >> 20} MiB`);
  let separators = 0;
  for (const line of lines) {
    const most = Math.min(separators + MAX_SEPARATORS_IN_LINE, MAX_SEPARATORS);
    for (const separator of SEPARATORS) {
      for (let at = line.indexOf(separator); at >= 0; at = line.indexOf(separator, at + 1)) {
        if (++separators > most)
          throw refusal(`${MAX_SEPARATORS} cells, and ${MAX_SEPARATORS_IN_LINE} on a line`);
      }
    }
  }
  return lines;
}

/** The rows with anything in them, and the line of a quote that swallows the rest. */
export function rowsOf(
  text: string,
  delimiter: string,
  most = Infinity,
): { rows: Row[]; unclosed: number | undefined } {
  const rows: Row[] = [];
  let [line, unclosed] = [1, undefined as number | undefined];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors }, parser) {
      const span = data.join('').split('\n').length;
      if (errors.length > 0 && span > 1) unclosed ??= line;
      const cells = data.slice(0, data.findLastIndex(tidy) + 1).map((cell) => unguarded(tidy(cell)));
      if (cells.length > 0 && rows.push({ line, cells }) >= most) parser.abort();
      line += span;
    },
  });
  return { rows, unclosed };
}

/** Each line as one cell, as typed or as a spreadsheet quotes it. */
export function wholeRows(lines: string[]): Row[] {
  return lines.flatMap((text, at) => {
    const cell = tidy(text);
    const isQuoted = /^"[^"]*"$/.test(cell.replaceAll('""', ''));
    return /[^ ,;]/.test(cell)
      ? [{ line: at + 1, cells: [isQuoted ? cell.slice(1, -1).replaceAll('""', '"') : cell] }]
      : [];
  });
}
