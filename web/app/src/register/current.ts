/** Which of a register's polls a page shows, unless another is chosen. Lists are oldest first. */
import type { MeetingSummary } from 'ostraka';
import type { PollSummary } from '../worker/registers.ts';

/** How long after its close a motion is still what a meeting looks at. */
const MOTION_MILLIS = 3_600_000;

export const isOpen = ({ stage }: PollSummary): boolean => stage === 'open';

const openMotion = (polls: PollSummary[]): PollSummary | undefined =>
  polls.findLast((poll) => poll.isBrief && isOpen(poll));

/** For the projector, where a motion's result stays up until the next item. */
export function beforeMeeting(polls: PollSummary[], now: number): PollSummary | undefined {
  const isRecentMotion = ({ isBrief, stage, closesAt }: PollSummary): boolean =>
    isBrief && stage !== 'cancelled' && now < closesAt + MOTION_MILLIS;
  return openMotion(polls) ?? polls.findLast((poll) => isOpen(poll) || isRecentMotion(poll)) ?? polls.at(-1);
}

/** For a member: nothing that has ended comes before a vote that is open. */
export function beforeMember(polls: PollSummary[]): PollSummary | undefined {
  return openMotion(polls) ?? polls.findLast(isOpen) ?? polls.at(-1);
}

/** The poll that a member's page turns to by itself, once. */
export function arriving(polls: PollSummary[]): PollSummary | undefined {
  return openMotion(polls) ?? polls.slice(-1).find(isOpen);
}

/** A meeting that has been open for longer was probably never adjourned, and no longer hides other votes. */
const MEETING_MILLIS = 86_400_000;

/** The meeting that a page shows in place of any poll. */
export function meetingBefore(
  meetings: MeetingSummary[],
  polls: PollSummary[],
  now: number,
): MeetingSummary | undefined {
  const sitting = meetings.findLast(({ stage }) => stage === 'open');
  if (sitting && now < sitting.since + MEETING_MILLIS) return sitting;
  const [last, poll] = [meetings.at(-1), polls.at(-1)];
  if (polls.some(isOpen) || (poll && last && last.stage !== 'convened' && last.since < poll.closesAt))
    return undefined;
  return last?.stage === 'convened' && poll && now < poll.closesAt + MEETING_MILLIS ? undefined : last;
}
