/** A poll as a JSON file. The core checks the questions. */
import type { PollRequest } from 'ostraka';
import { decodeText, messageOf } from 'ostraka/transport';
import { badInput } from './command.ts';
import { readInput } from './input.ts';

const MAX_BYTES = 1 << 20;
const FIELDS = ['version', 'title', 'description', 'questions', 'opensAt', 'closesAt'];
const TIME = /^(\d{4}-\d\d-\d\d)T\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)$/;

export type PollFile = Omit<PollRequest, 'voters'>;

export function readPollFile(path: string): Promise<PollFile> {
  return readInput(path, MAX_BYTES, (bytes) => {
    const file = jsonOf(decodeText(bytes, MAX_BYTES));
    const unknown = Object.keys(file).find((field) => !FIELDS.includes(field));
    if (unknown) throw badInput(`"${unknown}" is not a field; they are ${FIELDS.join(', ')}`);
    const { version, title, description = '', questions, opensAt, closesAt } = file;
    if (version !== 1) throw badInput('"version" must be 1');
    if (typeof title !== 'string' || typeof description !== 'string')
      throw badInput('"title" and "description" must be texts');
    if (!Array.isArray(questions)) throw badInput('"questions" must be a list');
    return {
      form: { title, description, questions },
      closesAt: timeOf('closesAt', closesAt),
      ...(opensAt !== undefined && { opensAt: timeOf('opensAt', opensAt) }),
    };
  });
}

function jsonOf(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch (error) {
    throw badInput(`it is not JSON: ${messageOf(error)}`);
  }
}

function timeOf(field: string, value: unknown): number {
  const [day, time] = typeof value === 'string' ? [TIME.exec(value)?.[1], Date.parse(value)] : [];
  // The parser would turn 30 February into a day in March.
  if (day && time && time > 0 && new Date(day).toISOString().startsWith(day)) return time;
  throw badInput(`"${field}" must be a time with its zone, such as 2030-05-31T18:00+02:00`);
}
