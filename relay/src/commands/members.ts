import { limits, type People, type Person, peopleOf } from 'ostraka';
import type { ListChoices, MemberList, MemberProblem } from 'ostraka/members';
import { type Arguments, badInput, type Command, integer, note, text, texts } from './command.ts';
import { readInput } from './input.ts';

type MemberFile = MemberList & { otherSheets: string[] };

/** How to read a list. */
const READING = {
  headings: { type: 'string' },
  column: { type: 'string', multiple: true },
  'shared-address': { type: 'string', multiple: true },
} as const;

export const LIST_OPTIONS = {
  ...READING,
  members: { type: 'string' },
  'as-shown': { type: 'boolean' },
} as const;

export const PEOPLE_OPTIONS = { ...LIST_OPTIONS, voters: { type: 'string' } } as const;

export async function readMemberFile(path: string, choices?: ListChoices): Promise<MemberFile> {
  const { MAX_MEMBER_FILE, memberFile, readMembers } = await import('ostraka/members');
  const list = await readInput(path, MAX_MEMBER_FILE, async (bytes) => {
    const { text, otherSheets } = await memberFile(bytes);
    return { ...readMembers(text, choices), otherSheets };
  });
  if (list.members.length + list.problems.length === 0) throw badInput(`${path}: it lists nobody`);
  return list;
}

export async function choicesIn(args: Arguments): Promise<ListChoices> {
  const { COLUMN_USES } = await import('ostraka/members');
  /** From `KEY=VALUE` or `VALUE`. */
  const pairs = <T extends string>(option: string, values: readonly T[]): [string, T][] =>
    texts(args, option).map((pair) => {
      const at = pair.lastIndexOf('=');
      const value = values.find((known) => known === pair.slice(at + 1));
      if (!value) throw badInput(`--${option} must end with one of ${values.join(', ')}, and is "${pair}"`);
      return [pair.slice(0, Math.max(at, 0)).toLowerCase(), value];
    });
  const headings = text(args, 'headings');
  if (headings !== undefined && !['yes', 'no'].includes(headings))
    throw badInput('--headings must be yes or no');
  const { '': shared, ...sharedBy } = Object.fromEntries(pairs('shared-address', ['each', 'one'] as const));
  return {
    ...(headings && { headings: headings === 'yes' }),
    ...(shared && { shared }),
    columns: Object.fromEntries(pairs('column', COLUMN_USES)),
    sharedBy,
  };
}

export function problemLine({ line, message, kept, shared }: MemberProblem): string {
  const remedy = shared ? ' Add --shared-address each for a link each, or --shared-address one.' : '';
  return `Line ${line}${kept ? '' : ' is left out'}: ${message}${remedy}`;
}

const listed = (labels: string[]): string => labels.map((label) => `"${label}"`).join(', ');
const weightsOf = ({ columns }: MemberList) => columns.filter(({ mayBeWeight }) => mayBeWeight);

/** All that is in the file and is not a member. */
function remarksOn(list: MemberFile): string[] {
  const { skipped, otherSheets, unused, problems } = list;
  return [
    ...skipped.map(({ line, message }) => `Line ${line} is skipped: ${message}`),
    ...(otherSheets.length > 0 ? [`Sheets not read: ${listed(otherSheets)}.`] : []),
    ...(unused.length > 0
      ? [`Columns not used: ${listed(unused)}. Everyone listed gets one vote, whatever is written there.`]
      : []),
    ...weightsOf(list).map(({ label }) => `"${label}" may hold weights, and Ostraka cannot weigh votes.`),
    ...problems.map(problemLine),
  ];
}

export const check: Command = {
  usage:
    'FILE [--headings yes|no] [--column HEADING=name|first|last|email|unused]... [--shared-address [ADDRESS=]each|one]...',
  summary:
    'Show the names and addresses in a CSV, TSV, xlsx or text file, its problems, and what is not read.',
  options: READING,
  positionals: 1,
  async run(args) {
    const list = await readMemberFile(args.positionals[0] ?? '', await choicesIn(args));
    const { members, problems } = list;
    args.print(
      { ...list, members: members.map(({ name, email }) => ({ name, email })) },
      [
        ...members.map(({ name, email }) => [name, email && `<${email}>`].filter(Boolean).join(' ')),
        '',
        ...remarksOn(list),
        `Members: ${members.length}. Problems: ${problems.length}.`,
      ].join('\n'),
    );
    if (problems.length > 0) args.fail();
  },
};

export type Listed = Required<People> & { voters: number };

/** The list in `--members`, or as many nameless people as `--voters` says. */
export async function peopleIn(args: Arguments): Promise<Listed> {
  const [path, voters] = [
    text(args, 'members'),
    integer(args, 'voters', limits().minVoters, limits().maxVoters),
  ];
  if (voters !== undefined && path === undefined) return { voters, names: [], emails: [] };
  if (voters !== undefined || path === undefined) throw badInput('give either --members LIST or --voters N');
  const members = await acceptedMembers(args, path);
  return { voters: members.length, ...peopleOf(members) };
}

export async function acceptedMembers(args: Arguments, path: string): Promise<Person[]> {
  const list = await readMemberFile(path, await choicesIn(args));
  for (const remark of remarksOn(list)) note(remark);
  if (args.values['as-shown']) return list.members;
  if (list.problems.length > 0) throw badInput(`correct ${path}, or add --as-shown`);
  const [weights] = weightsOf(list);
  if (weights) {
    throw badInput(
      `${path}: "${weights.label}" may hold weights; to give each member one vote, add --column ${weights.number}=unused`,
    );
  }
  return list.members;
}
