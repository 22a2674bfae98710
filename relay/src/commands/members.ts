import type { MemberList, MemberProblem } from 'ostraka/members';
import { badInput, type Command } from './command.ts';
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
