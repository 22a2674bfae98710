import type { PollSummary } from '../worker/registers.ts';

/** How long after its close a motion stays on the chair's page. */
const KEPT_MILLIS = 3_600_000;

/**
 * The motions that a chair sees, of a register's polls from the oldest on. All that are under way come first, so
 * that none is hidden. Then comes the last to end, unless each of those was put after it.
 */
export function motionsOnFloor(polls: PollSummary[], now: number): PollSummary[] {
  const motions = polls.filter(({ isBrief }) => isBrief);
  const hasEnded = ({ stage }: PollSummary): boolean => stage === 'closed' || stage === 'cancelled';
  const underWay = motions.filter((motion) => !hasEnded(motion));
  const ended = motions
    .slice(underWay[0] ? motions.indexOf(underWay[0]) : 0)
    .filter((motion) => hasEnded(motion) && now < motion.closesAt + KEPT_MILLIS)
    .sort((a, b) => a.closesAt - b.closesAt);
  return [...underWay.reverse(), ...ended.slice(-1)];
}
