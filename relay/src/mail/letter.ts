/** The text of an invitation. */
import { badInput } from '../commands/command.ts';

const CAUTION = `The link is your vote, so do not forward this mail. You need no account
and no password. Use one device only.`;

export const INVITATION = `Hello {name},

You are invited to vote. Open your personal link:

{link}

${CAUTION}
`;

export const REMINDER = `Hello {name},

If you have not voted yet, here is your personal link again:

{link}

${CAUTION} If you have voted, there is nothing to do:
everyone gets this reminder.
`;

const FIELD = /( ?)\{(\w+)\}/g;

export function checkLetter(letter: string): string {
  const fields = [...letter.matchAll(FIELD)].map(([, , field]) => field);
  const unknown = fields.find((field) => field !== 'name' && field !== 'link');
  if (unknown) throw badInput(`the message has {${unknown}}, and only {name} and {link} are filled in`);
  if (!fields.includes('link')) throw badInput('the message must have {link} where the link goes');
  return letter;
}

/** In one pass, so that a name is never read as a field. */
export function fillLetter(letter: string, values: { name: string; link: string }): string {
  return letter.replace(
    FIELD,
    (_, space: string, field: keyof typeof values) => values[field] && space + values[field],
  );
}
