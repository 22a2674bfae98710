/** What each field of a letter must look like, for the mailer and for the commands that write one. */
import { MAIL_LANGUAGES, MAILER_LIMITS } from 'ostraka';
import * as v from 'valibot';

export const limitedText = (what: string, most: number): v.GenericSchema<unknown, string> =>
  v.message(v.pipe(v.string(), v.maxLength(most)), `${what} must be a text of at most ${most} characters`);

export const LETTER_RULES = {
  language: v.picklist(MAIL_LANGUAGES, `the language must be one of ${MAIL_LANGUAGES.join(', ')}`),
  contact: limitedText('the contact', MAILER_LIMITS.contact),
  note: limitedText('the note', MAILER_LIMITS.note),
  timeZone: v.message(v.pipe(v.string(), v.check(isTimeZone)), 'the time zone must be like Europe/Berlin'),
};

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}
