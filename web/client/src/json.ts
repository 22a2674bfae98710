/** What the readers of JSON share. */
import * as v from 'valibot';
import { messageOf, OstrakaError } from './errors.ts';

/** The core reads by recursion, and does not recover from running out of stack. */
export const MAX_JSON_DEPTH = 16;

export function isTooDeep(value: unknown, depth = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || !value) return false;
  return depth === 0 || Object.values(value).some((part) => isTooDeep(part, depth - 1));
}

/** The line and column of an error from `JSON.parse`, without the text that it quotes, which may be a key. */
export function placeOfJsonError(error: unknown): string {
  return / \(line \d+ column \d+\)$/.exec(messageOf(error))?.[0] ?? '';
}

/** Throws `invalid-input` with the message of the first check that fails. */
export function parseInput<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (!result.success) throw new OstrakaError('invalid-input', result.issues[0].message);
  return result.output;
}
