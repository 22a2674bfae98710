/** What an organiser adds to the mailer's own words, from a poll file or from options. */
import { type Letter, MAIL_LANGUAGES, MAILER_LIMITS } from 'ostraka';
import { parseInput } from 'ostraka/transport';
import * as v from 'valibot';
import { type Arguments, text } from './command.ts';

export const PLAIN_LETTER: Letter = { language: 'en', contact: '' };

export const LETTER_OPTIONS = {
  language: { type: 'string' },
  contact: { type: 'string' },
  note: { type: 'string' },
  'time-zone': { type: 'string' },
} as const;

const words = (what: string, most: number): v.GenericSchema<unknown, string> =>
  v.message(v.pipe(v.string(), v.maxLength(most)), `${what} must be a text of at most ${most} characters`);

const LETTER = v.object({
  language: v.optional(
    v.picklist(MAIL_LANGUAGES, `the language must be one of ${MAIL_LANGUAGES.join(', ')}`),
  ),
  contact: v.optional(words('the contact', MAILER_LIMITS.contact)),
  note: v.optional(words('the note', MAILER_LIMITS.note)),
  timeZone: v.optional(
    v.message(v.pipe(v.string(), v.check(isTimeZone)), 'the time zone must be like Europe/Berlin'),
  ),
});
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

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
