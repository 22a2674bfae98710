/** A question's options as they are typed, one a line, and the statements that go with them. */

export type Statement = [name: string, text: string];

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
  const isCorrection = from && to && (from[0] === to[0] || from.at(-1) === to.at(-1));
  const isTaken = old.includes(to) || statements.some(([name, text]) => name === to && text.trim());
  return isCorrection && !isTaken && !now.includes(from) ? giveStatement(statements, from, to) : statements;
}

export function giveStatement(statements: Statement[], from: string, to: string): Statement[] {
  return statements.filter(([name]) => name !== to).map(([name, text]) => [name === from ? to : name, text]);
}
