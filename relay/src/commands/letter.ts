/** What an organiser adds to the mailer's own words, from a poll file or from options. */
import type { Letter } from 'ostraka';
import { parseInput } from 'ostraka/transport';
import * as v from 'valibot';
import { LETTER_RULES } from '../mailer/letter-fields.ts';
import { type Arguments, text } from './command.ts';

export const PLAIN_LETTER: Letter = { language: 'en', contact: '' };

export const LETTER_OPTIONS = {
  language: { type: 'string' },
  contact: { type: 'string' },
  note: { type: 'string' },
  'time-zone': { type: 'string' },
} as const;

const LETTER = v.partial(v.object(LETTER_RULES));
export const LETTER_FIELDS = Object.keys(LETTER.entries);

/** Those of a letter's fields that are there, or nothing if none is. */
export function parseLetter(fields: object): Partial<Letter> | undefined {
  const given = Object.entries(parseInput(LETTER, fields)).filter(([, value]) => value !== undefined);
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

export function letterIn(args: Arguments): Partial<Letter> | undefined {
  const [language, contact, note, timeZone] = Object.keys(LETTER_OPTIONS).map((name) => text(args, name));
  return parseLetter({ language, contact, note, timeZone });
}
