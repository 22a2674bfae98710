/** A poll as a JSON file. The core checks the questions. */
import {
  checkForm,
  type Form,
  type Kind,
  type Question,
  type RegisterPollRequest,
  withQuorum,
} from 'ostraka';
import { decodeText, messageOf } from 'ostraka/transport';
import { badInput } from './command.ts';
import { readInput } from './input.ts';
import { ruleAsText } from './report.ts';
import { oneLine, timestamp } from './terminal.ts';

const MAX_BYTES = 1 << 20;
const FIELDS = {
  poll: ['version', 'title', 'description', 'questions', 'quorum', 'opensAt', 'closesAt', 'seconds'],
  question: ['prompt', 'kind', 'statements', 'shuffle', 'rule'],
  rule: ['needs', 'share', 'abstentions'],
};
const KIND_FIELDS: Record<Kind['type'], string[]> = {
  yesNo: [],
  one: ['options', 'seats'],
  upTo: ['options', 'max', 'seats'],
  ranked: ['options', 'method', 'seats', 'ties'],
  text: ['maxBytes'],
};
/** The core reads by recursion, and does not recover from running out of stack. */
const MAX_DEPTH = 16;
const TIME = /^(\d{4}-\d\d-\d\d)[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/;

export type PollFile = RegisterPollRequest;

export function readPollFile(path: string): Promise<PollFile> {
  return readInput(path, MAX_BYTES, parsePollFile);
}

export function parsePollFile(bytes: Uint8Array): PollFile {
  const file = only('poll', FIELDS.poll, jsonOf(decodeText(bytes, MAX_BYTES)));
  const { version, title, description = '', questions, quorum = null, opensAt, closesAt, seconds } = file;
  if (version !== 1) throw badInput('"version" must be 1');
  if (typeof title !== 'string' || typeof description !== 'string')
    throw badInput('"title" and "description" must be texts');
  if (!Array.isArray(questions)) throw badInput('"questions" must be a list');
  for (const question of questions) only('question', FIELDS.question, question);
  const form: Form = { title, description, questions };
  checkForm(form);
  for (const { kind, rule } of form.questions) {
    only('kind', ['type', ...(KIND_FIELDS[kind.type] ?? [])], kind);
    if (rule) only('rule', FIELDS.rule, rule);
  }
  if (typeof quorum === 'object' && quorum)
    throw badInput('"quorum" must be a number, or a share such as "25%"');
  const terms = { form, ...(quorum !== null && { quorum: String(quorum) }) };
  // The members are not known yet, but a preview should refuse what opening would.
  withQuorum(form, terms.quorum, 1);
  if (seconds === undefined) {
    return {
      ...terms,
      closesAt: timeOf('"closesAt"', closesAt),
      ...(opensAt !== undefined && { opensAt: timeOf('"opensAt"', opensAt) }),
    };
  }
  if (typeof seconds !== 'number' || (opensAt ?? closesAt) !== undefined)
    throw badInput('"seconds" is a number, and stands in place of "opensAt" and "closesAt"');
  return { ...terms, seconds };
}

/** A misspelt rule must not be dropped in silence. */
function only(part: string, fields: string[], value: unknown): Record<string, unknown> {
  if (typeof value !== 'object' || !value || Array.isArray(value))
    throw badInput(`a ${part} must be a JSON object`);
  const unknown = Object.keys(value).find((field) => !fields.includes(field));
  if (unknown !== undefined)
    throw badInput(`"${unknown}" is not a field of a ${part}; they are ${fields.join(', ')}`);
  return { ...value };
}

function jsonOf(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw badInput(`it is not JSON: ${messageOf(error)}`);
  }
  if (isDeeper(value, MAX_DEPTH)) throw badInput(`its lists and objects are more than ${MAX_DEPTH} deep`);
  return value;
}

function isDeeper(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || !value) return false;
  return depth === 0 || Object.values(value).some((part) => isDeeper(part, depth - 1));
}

export function timeOf(what: string, value: unknown): number {
  const [day, time] = typeof value === 'string' ? [TIME.exec(value)?.[1], Date.parse(value)] : [];
  // The parser would turn 30 February into a day in March.
  if (day && time && time > 0 && new Date(day).toISOString().startsWith(day)) return time;
  throw badInput(`${what} must be a time with its zone, such as 2030-05-31T18:00+02:00`);
}

/** What voters will be asked. */
export function pollAsText(file: PollFile): string {
  const { title, description, questions } = file.form;
  const question = ({ prompt, kind, statements = [], shuffle, rule }: Question, at: number): string[] => {
    const { type, options = [], ...settings } = kind as { type: string; options?: string[] };
    const notes = [
      type,
      ...Object.entries(settings).map((setting) => setting.join(' ')),
      ...(shuffle ? ['shuffled'] : []),
      ...(rule ? [ruleAsText(rule)] : []),
    ];
    const option = (name: string, place: number): string =>
      `  - ${[name, statements[place]].filter(Boolean).join(': ')}`;
    return ['', `${at + 1}. ${prompt} (${notes.join('; ')})`, ...options.map(option)];
  };
  return [
    title,
    ...(description ? [description] : []),
    ...('opensAt' in file && file.opensAt ? [`Opens at ${timestamp(file.opensAt)}`] : []),
    'seconds' in file ? `Open for ${file.seconds} seconds` : `Closes at ${timestamp(file.closesAt)}`,
    ...(file.quorum ? [`Quorum: ${file.quorum}`] : []),
    ...questions.flatMap(question),
  ]
    .map(oneLine)
    .join('\n');
}
