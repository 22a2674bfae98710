/** A question's options as they are typed, one a line, and the statements that go with them. */

/** `writtenFor` is the name that it had before any corrections. */
export type Statement = [name: string, text: string, writtenFor?: string];

/** A correction changes at most so many letters in a row. */
const MAX_SLIP = 2;

export const textsByName = (statements: Statement[]): Map<string, string> =>
  new Map(statements.map(([name, text]) => [name, text]));

const nameIn = (line: string): string => line.trim().replaceAll('\t', ' ');

export const linesOf = (text: string): string[] => text.split('\n').map(nameIn).filter(Boolean);

/** Those whose candidate is no longer among the options. */
export const strayStatements = (statements: Statement[], names: string[]): Statement[] =>
  statements.filter(([name, text]) => text.trim() && !names.includes(name));

/**
 * The statements after an edit of the options. One follows a name that is corrected where it stands. After any
 * other edit it keeps its name, so that it never passes to another candidate unasked.
 */
export function followNames(statements: Statement[], before: string, after: string): Statement[] {
  const [old, now] = [before.split('\n').map(nameIn), after.split('\n').map(nameIn)];
  const [line, ...others] = [...old.keys()].filter((at) => old[at] !== now[at]);
  if (line === undefined || others.length > 0 || old.length !== now.length) return statements;
  const [from = '', to = ''] = [old[line], now[line]];
  const own = statements.find(([name]) => name === from);
  const isTaken = old.includes(to) || statements.some(([name, text]) => name === to && text.trim());
  if (!own || isTaken || now.includes(from)) return statements;
  // Typing another name over it is many small edits, so each is compared with the first name.
  const [, text, writtenFor = from] = own;
  if (!isCorrection(writtenFor, to)) return statements;
  return [...statements.filter(([name]) => name !== from && name !== to), [to, text, writtenFor]];
}

/** Whether it only adds to the name, or mends a slip and keeps most of it. */
function isCorrection(name: string, edited: string): boolean {
  const shorter = Math.min(name.length, edited.length);
  let [start, end] = [0, 0];
  while (start < shorter && name[start] === edited[start]) start++;
  while (start + end < shorter && name.at(-1 - end) === edited.at(-1 - end)) end++;
  const [kept, longer] = [start + end, Math.max(name.length, edited.length)];
  return kept === name.length || (2 * kept > name.length && longer - kept <= MAX_SLIP);
}

export function giveStatement(statements: Statement[], from: string, to: string): Statement[] {
  return statements.filter(([name]) => name !== to).map(([name, text]) => [name === from ? to : name, text]);
}
