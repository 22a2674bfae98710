/** Who is on a list, and what is wrong with its other rows. */
import { OstrakaError } from '../errors.ts';
import type { Person } from '../membership.ts';
import { LINE_END } from '../text.ts';
import { isAddress } from './address.ts';
import type { Entry } from './cells.ts';
import { MAX_MEMBER_FILE } from './file.ts';
import { entriesOf } from './table.ts';

const MAX_LINES = 1_100_000;
const MAX_NAME = 200;
const QUOTED = 60;

/** The name or the address may be empty, and never both. `link` is there if the list has that column. */
export type Member = Entry;

export interface MemberProblem {
  line: number;
  message: string;
  /** Whether the row is among the members all the same. */
  kept: boolean;
}

export interface MemberList {
  members: Member[];
  problems: MemberProblem[];
}

/** Takes a table, a list of addresses, or names one a line. Nobody is listed twice. */
export function readMembers(text: string): MemberList {
  const lines = text.length > MAX_MEMBER_FILE ? undefined : text.split(LINE_END, MAX_LINES + 1);
  if (!lines || lines.length > MAX_LINES) {
    throw new OstrakaError(
      'invalid-input',
      `a list has at most ${MAX_LINES} lines and ${MAX_MEMBER_FILE >> 20} MiB`,
    );
  }
  // A rule or a code fence is nobody.
  const entries = entriesOf(lines).filter(
    ({ name, email, link }) => /[^\s`_=*-]/.test(name) || email || link,
  );
  const hasAddresses = entries.some(({ email }) => isAddress(email));
  const list: MemberList = { members: [], problems: [] };
  const seen = new Map<string, number>();
  for (const entry of entries) {
    const { line, name, email } = entry;
    const key = email ? email.toLowerCase() : `name ${name.toLowerCase()}`;
    const fault = faultOf(entry, seen.get(key));
    if (fault) {
      list.problems.push({ line, message: fault, kept: false });
      continue;
    }
    if (hasAddresses && !email) {
      list.problems.push({
        line,
        message: `${quoted(name)} has no address, so their link cannot be mailed`,
        kept: true,
      });
    }
    seen.set(key, line);
    list.members.push(entry);
  }
  return list;
}

/** One person as typed, trimmed. Throws what would leave them out of a list. */
export function checkPerson(typed: Person): Person {
  const person = { name: typed.name.normalize().trim(), email: typed.email.trim() };
  const fault = faultOf(person, undefined);
  if (fault) throw new OstrakaError('invalid-input', fault);
  return person;
}

function faultOf({ name, email }: Person, twin: number | undefined): string | undefined {
  if (!name && !email) return 'there is no name and no address';
  if (email && !isAddress(email)) return `${quoted(email)} is not one mail address`;
  if (name.length > MAX_NAME) return `a name has at most ${MAX_NAME} characters`;
  if (/\p{Cc}/u.test(name)) return 'the name holds a control character';
  if (twin === undefined) return undefined;
  const advice = email
    ? 'if they are two people, give each their own address, or none'
    : 'if they are two people, tell them apart';
  return `${quoted(email || name)} is also on line ${twin}; ${advice}`;
}

/** A misplaced voting link must not be quoted. */
function quoted(text: string): string {
  const shown = text.replace(/#[\w-]{20,}/g, '#…');
  return `"${shown.length > QUOTED ? `${shown.slice(0, QUOTED)}…` : shown}"`;
}
