/** A draw's entrants, from a list as people type and save one. */
import { drawLimits } from './core.ts';
import { MAX_DRAW_FILE } from './draw-link.ts';
import { OstrakaError } from './errors.ts';
import { decodeText, LINE_END, normalised, STRAY } from './text.ts';

const UNSEEN = /\p{Default_Ignorable_Code_Point}/gu;
/** How a spreadsheet writes a cell with a comma or a quote in it. */
const QUOTED = /^"((?:[^"]|"")*)"$/;

/**
 * One name a line. Blank lines and stray spaces are dropped, and two names that look the same are refused.
 * Errors name the line.
 */
export function readEntrants(source: string | Uint8Array): string[] {
  const limits = drawLimits();
  const text = typeof source === 'string' ? source : decodeText(source, MAX_DRAW_FILE);
  const names: string[] = [];
  const lineOf = new Map<string, number>();
  for (const [index, line] of text.split(LINE_END).entries()) {
    const refuse = (cause: string): OstrakaError =>
      new OstrakaError('invalid-input', `line ${index + 1}: ${cause}`);
    const name = tidy(line);
    const look = name.replace(UNSEEN, '').replace(/ +/g, ' ').trim();
    if (look === '') continue;
    const control = /\p{Cc}/u.exec(name)?.[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
    if (control) throw refuse(`the name holds the control character U+${control}; remove it`);
    if (name.length > 2 * limits.text || [...name].length > limits.text) {
      throw refuse(`a name has at most ${limits.text} characters; put one name on each line`);
    }
    if (lineOf.has(look)) {
      throw refuse(
        `"${look}" is also on line ${lineOf.get(look)}; tell the two apart, or number a person's entries`,
      );
    }
    if (names.length === limits.entrants) throw refuse(`a draw has at most ${limits.entrants} entrants`);
    lineOf.set(look, index + 1);
    names.push(name);
  }
  if (names.length < 2) {
    const found = names.length === 0 ? 'there are none' : 'there is only one';
    throw new OstrakaError('invalid-input', `a draw needs at least 2 names, one on each line, and ${found}`);
  }
  return names;
}

function tidy(line: string): string {
  const spaced = line.replace(STRAY, '').replace(/\s+/g, ' ');
  // A spreadsheet's empty cells leave separators at the end.
  let end = spaced.length;
  while (end > 0 && ' ,;'.includes(spaced.charAt(end - 1))) end--;
  const cell = spaced.slice(0, end).trim();
  const quoted = cell.length <= 1_000 ? QUOTED.exec(cell)?.[1] : undefined;
  return normalised(quoted?.replaceAll('""', '"').trim() ?? cell);
}
