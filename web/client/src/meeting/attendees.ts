import type { MeetingStatus } from '../core.ts';

type Member = Pick<MeetingStatus['members'][number], 'isListed' | 'stays'>;

export interface Attendee {
  /** The number of their latest link. */
  member: number;
  stays: Member['stays'];
}

/** Each person who came, once. The log takes a replaced link for another member, and only the name joins the two. */
export function attendeesOf(members: Member[], names: string[]): Attendee[] {
  const [all, unlisted] = [[] as Attendee[], new Map<string, Attendee>()];
  members.forEach(({ isListed, stays }, member) => {
    const [first, name = ''] = [stays[0], names[member]];
    if (!first) return;
    const earlier = unlisted.get(name);
    const isSame = earlier !== undefined && (earlier.stays.at(-1)?.until ?? Infinity) <= first.from;
    const attendee = isSame
      ? Object.assign(earlier, { member, stays: [...earlier.stays, ...stays] })
      : { member, stays };
    if (isSame) unlisted.delete(name);
    else all.push(attendee);
    if (name && !isListed) unlisted.set(name, attendee);
  });
  return all;
}
