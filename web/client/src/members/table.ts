/** Finds the separator, the header and the columns of names and addresses. */
import Papa from 'papaparse';
import { OstrakaError } from '../errors.ts';
import { normalised } from '../text.ts';
import { isAddress, mailbox, mailboxes } from './address.ts';
import { type Entry, tidy } from './cells.ts';
import { unguarded } from './csv.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
/** So many rows decide the layout. */
const SAMPLE = 200;

/** Headings in English, German, French and Spanish, as {@link keyOf} leaves them. */
const HEADINGS = {
  email: /^(?:.{0,12}(?:mail|courriel|correo).{0,12}|mel|adresseelectronique)$/,
  given: /^(?:first|firstnames?|givennames?|forenames?|vorname|prenom)$/,
  family: /^(?:last|lastname|surname|familyname|nachname|familienname|nomdefamille|apellidos?)$/,
  name: /^(?:(?:full|display|members?|voter)?names?|member|voter|mitglied|nom|nomcomplet|membre|nombre|nombrecompleto|nombreyapellidos|socio)$/,
  link: /^link$/,
};

type Heading = keyof typeof HEADINGS;
type Columns = Partial<Record<Heading, number>>;

interface Row {
  line: number;
  cells: string[];
}

const keyOf = (cell: string): string =>
  normalised(cell, 'NFD')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
const holdsAddress = (cell: string | undefined): boolean => isAddress(mailbox(cell ?? '').email);
const hasAddress = ({ cells }: Row): boolean => cells.some(holdsAddress);

export function entriesOf(lines: string[]): Entry[] {
  // Excel's way to name the separator.
  const text = lines.join('\n').replace(/^"?sep=."?$/im, '');
  const score = (separator: string): number => {
    const rows = rowsOf(text, separator, SAMPLE).rows;
    const split = rows.filter((row) => row.cells.length > 1 && hasAddress(row));
    return split.length + Object.keys(headerOf(rows)?.columns ?? {}).length;
  };
  const scores = SEPARATORS.map(score);
  const { rows, unclosed } = rowsOf(text, SEPARATORS[scores.indexOf(Math.max(...scores))] ?? ',');
  const header = headerOf(rows.slice(0, SAMPLE));
  if (!header && !text.includes('@'))
    return lines.map((line, at) => ({ line: at + 1, name: whole(line), email: '' }));
  if (!header && isMailList(text, rows)) return [...mailboxes(lines)];
  if (unclosed) throw new OstrakaError('invalid-input', `line ${unclosed}: a quote is opened and not closed`);

  // Only a title has no address and fewer cells than the rows below it.
  const width = (row: Row | undefined): number => row?.cells.filter(Boolean).length ?? 0;
  const isTitle = (row: Row): boolean =>
    !hasAddress(row) && width(row) === 1 && width(rows.find(hasAddress)) > 1;
  const body = rows.slice(header ? header.at + 1 : Number(rows.slice(0, 1).some(isTitle)));
  const { email, names, link } = layoutOf(header?.columns ?? {}, body.slice(0, SAMPLE));
  const heading = header && rows[header.at]?.cells.join();
  return body
    .filter(({ cells }) => cells.join() !== heading)
    .map(({ line, cells }) => {
      const box = mailbox(cells[email] ?? '');
      const name = names
        .map((column) => cells[column] ?? '')
        .join(' ')
        .trim();
      return {
        line,
        name: name || box.name,
        email: box.email,
        ...(link !== undefined && { link: cells[link] ?? '' }),
      };
    });
}

/** The rows with anything in them, and the line of a quote that swallows the rest. */
function rowsOf(text: string, delimiter: string, preview = 0): { rows: Row[]; unclosed: number | undefined } {
  const rows: Row[] = [];
  let [line, unclosed] = [1, undefined as number | undefined];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    preview,
    step({ data, errors }) {
      const [cells, span] = [data.map((cell) => unguarded(tidy(cell))), data.join().split('\n').length];
      if (errors.length > 0 && span > 1) unclosed ??= line;
      if (cells.some(Boolean)) rows.push({ line, cells });
      line += span;
    },
  });
  return { rows, unclosed };
}

/** The row above the first address that has the most headings. */
function headerOf(rows: Row[]): { at: number; columns: Columns } | undefined {
  let best: { at: number; columns: Columns } | undefined;
  for (const [at, row] of rows.slice(0, 10).entries()) {
    if (row.cells.some((cell) => cell.includes('@'))) break;
    const columns: Columns = {};
    for (const [heading, pattern] of Object.entries(HEADINGS)) {
      const fits = [...row.cells.keys()].filter((column) => pattern.test(keyOf(row.cells[column] ?? '')));
      // "Mailing address" and "Ismail" fit too.
      const column =
        heading === 'email'
          ? fits.find(
              (it) =>
                /^e?mail$/.test(keyOf(row.cells[it] ?? '')) ||
                rows.some(({ cells }) => holdsAddress(cells[it])),
            )
          : fits.find((it) => !/\d/.test(row.cells[it] ?? ''));
      if (column !== undefined) columns[heading as Heading] = column;
    }
    if (Object.keys(columns).length > Object.keys(best?.columns ?? {}).length) best = { at, columns };
  }
  return best;
}

function layoutOf(
  columns: Columns,
  sample: Row[],
): { email: number; names: number[]; link: number | undefined } {
  const all = [...Array(sample.reduce((most, { cells }) => Math.max(most, cells.length), 0)).keys()];
  const count = (column: number, fits: (cell: string) => boolean): number =>
    sample.filter(({ cells }) => fits(cells[column] ?? '')).length;
  const addresses = all.map((column) => count(column, holdsAddress));
  const most = addresses.reduce((a, b) => Math.max(a, b), 0);
  const email = columns.email ?? (most > 0 ? addresses.indexOf(most) : -1);

  // "Nom" beside "Prénom" is the family name, and "Nombre" beside "Apellidos" the given one.
  const { given, name, family } = columns;
  const titled =
    given !== undefined && family !== undefined && name !== undefined ? [name] : [given, name, family];
  const named = titled.filter((column) => column !== undefined);
  const isWords = (cell: string): boolean => /\p{L}/u.test(cell) && !cell.includes('@');
  const isNamed = count(email, (cell) => mailbox(cell).name !== '') > 0;
  const wordy = all.filter(
    (column) => !isNamed && column !== email && 2 * count(column, isWords) >= sample.length,
  );
  const before = wordy.filter((column) => column < email).slice(0, 2);
  return {
    email,
    names: named.length > 0 ? named : before.length > 0 ? before : wordy.slice(0, 1),
    link: columns.link,
  };
}

/** Whether addresses stand in angle brackets, or several to a line with no names. */
function isMailList(text: string, rows: Row[]): boolean {
  const isBare = ({ cells }: Row): boolean => cells.every((cell) => cell === '' || cell.includes('@'));
  return /@[^\s<>@]{1,254}>/.test(text) || rows.every(isBare);
}

/** A line that is one name, as typed or as a spreadsheet quotes it. */
function whole(line: string): string {
  const name = tidy(line);
  return /^"[^"]*"$/.test(name.replaceAll('""', '')) ? name.slice(1, -1).replaceAll('""', '"') : name;
}
