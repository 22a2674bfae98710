/** An organiser's list of members. Its reader loads on first use, so voters never download it. */
import { peopleOf } from 'ostraka';
import type { Member, MemberProblem } from 'ostraka/members';
import { refusal } from '../failure.ts';
import { readUpTo } from '../ui/read.ts';

const MEMBERS_SHOWN = 5;
const PROBLEMS_SHOWN = 100;

/** How many nameless people, or a list and whether its problems have been accepted. */
export type MemberSource = number | { list: string; isAccepted: boolean };

export interface MemberPreview {
  members: number;
  addresses: number;
  /** The first few and the last. */
  sample: Member[];
  problems: number;
  firstProblems: MemberProblem[];
}

export async function readMemberFile(file: Blob): Promise<string> {
  const { MAX_MEMBER_FILE, memberText } = await import('ostraka/members');
  return memberText(await readUpTo(file, MAX_MEMBER_FILE));
}

export async function previewMembers(list: string): Promise<MemberPreview> {
  const { members, problems } = (await import('ostraka/members')).readMembers(list);
  return {
    members: members.length,
    addresses: members.filter(({ email }) => email).length,
    sample: members.filter((_, at) => at < MEMBERS_SHOWN - 1 || at === members.length - 1),
    problems: problems.length,
    firstProblems: problems.slice(0, PROBLEMS_SHOWN),
  };
}

export async function issueFor(
  source: MemberSource,
): Promise<{ issue: number; names: string[]; emails: string[] }> {
  if (typeof source === 'number') return { issue: source, names: [], emails: [] };
  const members = await acceptedMembers(source);
  return { issue: members.length, ...peopleOf(members) };
}

export async function acceptedMembers(source: Exclude<MemberSource, number>): Promise<Member[]> {
  const { members, problems } = (await import('ostraka/members')).readMembers(source.list);
  if (problems.length > 0 && !source.isAccepted) {
    throw refusal(
      'invalid-input',
      'Some rows of the list have problems. Correct them, or choose to go on as shown.',
    );
  }
  return members;
}
