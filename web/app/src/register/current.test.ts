import { expect, test } from 'vitest';
import type { PollSummary } from '../worker/registers.ts';
import { arriving, beforeMeeting, beforeMember, meetingBefore } from './current.ts';

const NOW = 10_000_000;

/** Such as `open poll` or `closed motion`, which is also its id. */
function summary(id: string): PollSummary {
  const [stage, kind] = id.split(' ') as [PollSummary['stage'], string];
  return { id, title: id, stage, isBrief: kind === 'motion', closesAt: NOW };
}

test.for([
  { polls: ['open poll', 'closed motion'], member: 'open poll', meeting: 'closed motion' },
  { polls: ['open poll', 'counting motion'], member: 'open poll', meeting: 'counting motion' },
  { polls: ['open poll', 'cancelled motion'], member: 'open poll', meeting: 'open poll' },
  { polls: ['open motion', 'closed motion'], member: 'open motion', meeting: 'open motion' },
  { polls: ['open motion', 'open poll'], member: 'open motion', meeting: 'open motion' },
  { polls: ['open poll', 'scheduled poll'], member: 'open poll', meeting: 'open poll' },
  { polls: ['closed poll', 'cancelled motion'], member: 'cancelled motion', meeting: 'cancelled motion' },
])('of $polls a member sees the $member', ({ polls, member, meeting }) => {
  expect(beforeMember(polls.map(summary))?.id).toBe(member);
  expect(beforeMeeting(polls.map(summary), NOW)?.id).toBe(meeting);
});

test('the projector leaves a motion of long ago', () => {
  expect(beforeMeeting(['open poll', 'closed motion'].map(summary), 2 * NOW)?.id).toBe('open poll');
});

test('a new vote calls a member away, and the end of a motion does not', () => {
  expect(arriving(['closed motion', 'open poll'].map(summary))?.id).toBe('open poll');
  expect(arriving(['open poll', 'open motion'].map(summary))?.id).toBe('open motion');
  expect(arriving(['open poll', 'closed motion'].map(summary))).toBeUndefined();
});

const DAY = 86_400_000;

test.for([
  ['a sitting comes before an open poll', 'open', -1, ['open poll'], true],
  ['unless it was never adjourned', 'open', -DAY, ['open poll'], false],
  ['a meeting to come hides no open poll', 'convened', 0, ['open poll'], false],
  ['nor a fresh result', 'convened', 0, ['closed poll'], false],
  ['but shows when there is nothing else', 'convened', 0, [], true],
  ['an ended one stays after an earlier poll', 'adjourned', 1, ['closed poll'], true],
  ['and gives way to a later one', 'adjourned', -1, ['closed poll'], false],
])('%s', ([, stage, since, polls, isShown]) => {
  const meeting = { id: 'meeting', title: '', stage, since: NOW + since };
  expect(meetingBefore([meeting], polls.map(summary), NOW)).toBe(isShown ? meeting : undefined);
});
