/** Which of a register's polls a page shows, unless another is chosen. Lists are oldest first. */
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
