import { limits, type People, type Person, peopleOf } from 'ostraka';
import type { MemberList, MemberProblem } from 'ostraka/members';
import { type Arguments, badInput, type Command, integer, note, text } from './command.ts';
import { readInput } from './input.ts';

export async function readMemberFile(path: string): Promise<MemberList> {
  const { MAX_MEMBER_FILE, memberText, readMembers } = await import('ostraka/members');
  const list = await readInput(path, MAX_MEMBER_FILE, async (bytes) => readMembers(await memberText(bytes)));
  if (list.members.length + list.problems.length === 0) throw badInput(`${path}: it lists nobody`);
  return list;
}

export function problemLine({ line, message, kept }: MemberProblem): string {
  return `Line ${line}${kept ? '' : ' is left out'}: ${message}`;
}

export const check: Command = {
  usage: 'FILE',
  summary: 'Show the names and addresses in a CSV, TSV, xlsx or text file, and its problems.',
  options: {},
  positionals: 1,
  async run({ positionals: [path = ''], print, fail }) {
    const { members, problems } = await readMemberFile(path);
    print(
      { members: members.map(({ name, email }) => ({ name, email })), problems },
      [
        ...members.map(({ name, email }) => [name, email && `<${email}>`].filter(Boolean).join(' ')),
        '',
        ...problems.map(problemLine),
        `Members: ${members.length}. Problems: ${problems.length}.`,
      ].join('\n'),
    );
    if (problems.length > 0) fail();
  },
};

export const PEOPLE_OPTIONS = {
  members: { type: 'string' },
  voters: { type: 'string' },
  'as-shown': { type: 'boolean' },
} as const;

/** The list in `--members`, or as many nameless people as `--voters` says. */
export async function peopleIn(args: Arguments): Promise<Required<People> & { voters: number }> {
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
  const { members, problems } = await readMemberFile(path);
  for (const problem of problems) note(problemLine(problem));
  if (problems.length > 0 && !args.values['as-shown']) throw badInput(`correct ${path}, or add --as-shown`);
  return members;
}
