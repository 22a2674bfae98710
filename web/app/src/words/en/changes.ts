/** What everyone reads about what can change in a poll of version 2: a vote, a link, the list and the deadline. */
import type { Audited, Extension, RollCounts } from 'ostraka';
import { figure, listOf, moment, plural } from '../../ui/format.ts';

export const changeWords = {
  vote: {
    allowed: 'You can change your vote in this browser until voting closes.',
    recorded: 'This page found your ballot in the poll’s record and checked it.',
    changed: 'Your new vote has replaced the earlier one, and has a new receipt code.',
    left: (left: number): string =>
      left > 0
        ? `Until voting closes you can change it in this browser, up to ${plural(left, 'more time')}.`
        : 'It cannot be changed again.',
    start: 'Change my vote',
    title: 'You are changing your vote',
    text: 'This browser does not keep your earlier answers, so answer every question again.',
    keep: 'Keep my earlier vote',
    notCast: 'Your vote has not been changed yet.',
    replaces: 'This ballot replaces the whole of your earlier one.',
    cast: 'Cast my new vote',
    refused: 'Your vote was not changed',
    sending: 'Sending your new vote',
    notYet: 'It is not recorded yet, and your earlier vote counts until it is. Keep this page open.',
    missed: {
      title: 'Your earlier vote counts',
      text: 'Voting closed before your change reached the record. The receipt below is of your earlier vote.',
    },
  },
  elsewhere: {
    text: 'A vote from this link is recorded, and it was not cast in this browser. That vote counts, and any answers chosen here were not used.',
    ifYou: 'If you cast it on another device or browser, all is well.',
    change: 'You can change it there until voting closes.',
    replace:
      'If you did not, or can no longer use that browser, ask the organiser to replace your link. That vote is then struck unopened, and you vote with the new link.',
    tell: 'If you did not, tell the organiser.',
  },
  link: {
    pending: {
      title: 'This link is about to stop working',
      text: (time: number, isReplaced: boolean): string =>
        `On ${moment(time)} the organiser asked to ${isReplaced ? 'replace' : 'withdraw'} it. If that is done before voting closes, no vote from it will count.`,
    },
    replaced: {
      title: 'This link was replaced',
      text: (time: number): string =>
        `The organiser replaced it on ${moment(time)}. Only the new link can vote. Look for it in your mail.`,
    },
    removed: {
      title: 'This link was withdrawn',
      text: (time: number): string =>
        `The organiser took it off the list on ${moment(time)}, so it cannot vote.`,
    },
    struck: 'A vote had been cast with it. That vote is struck: it does not count, and is never opened.',
    unused: 'No vote from it is in the record.',
    unexpected: 'If you did not expect this, ask the organiser. The result shows that the list was changed.',
    awaited: {
      title: 'This link is not ready yet',
      text: 'It replaces an earlier link, which must be withdrawn first. Wait on this page, and the ballot will appear by itself. If that takes more than a few minutes, ask the organiser.',
    },
    lapsed: {
      title: 'This link was not ready in time',
      text: 'Voting closed before it replaced the earlier link. Any vote from the earlier link counts.',
    },
  },
  outage: ({ time, from, to }: Extension): string =>
    `The relays were out of service at the deadline, ${moment(from)}. When they came back on ${moment(time)}, it moved to ${moment(to)}.`,
  roll: {
    unchanged: 'The list of voters was not changed.',
    changed: (first: number, { added, replaced, removed }: RollCounts, last: number): string =>
      `The list began with ${plural(first, 'voter')} and now has ${figure(last)}: ${figure(added)} added, ${figure(removed)} removed. Links replaced: ${figure(replaced)}.`,
    struck: (struck: number): string =>
      `Ballots struck with their links: ${figure(struck)}. They are not in the turnout, and are never opened.`,
    couldDecide:
      'The voters who were added or removed, or whose links were replaced, were enough to have decided this question.',
  },
  unopened: {
    title: (minimum: number): string => `Not opened: fewer than ${figure(minimum)} voted`,
    text: 'So few ballots would show how people voted. They stay locked, and nothing is decided.',
  },
  spoiled: {
    counted: (ballots: number): string =>
      `${plural(ballots, 'ballot was', 'ballots were')} counted. An answer that could not be read is spoiled for its own question only.`,
    answers: (count: number): string =>
      `Spoiled answers to this question: ${figure(count)}. The other figures leave them out.`,
  },
  record: {
    convener: (name: string): string => `The organiser gave their name as “${name}”.`,
    certified: (names: string[]): string =>
      `These relays confirmed the final lists of voters and ballots: ${listOf(names)}.`,
    mailed: (links: number): string => `The mail service signed for ${plural(links, 'link')} that it made.`,
    unopened: (minimum: number): string =>
      `Fewer than ${plural(minimum, 'ballot')} stood, so the record opens none.`,
    technical:
      'The check covered the network’s keys, the relays’ signatures on the final lists, the organiser’s signed orders, each change to the roll, the beacon’s rounds, and the signatures and proofs of every ballot, shuffle and decryption in the record.',
    title: 'Changes to the list',
    changes: {
      added: 'A voter was added',
      requested: 'The organiser asked to withdraw or replace a link',
      replaced: 'A link was replaced',
      removed: 'A voter was removed',
    } satisfies Record<Audited['changes'][number]['type'], string>,
    struck: ', and its ballot was struck',
    key: (key: string): string => `key ${key}`,
  },
  fates: {
    recast: {
      title: 'This ballot was changed later',
      text: 'It is in the record, but the device that cast it cast another afterwards. Only the last counts, and it has a receipt code of its own.',
    },
    struck: {
      title: 'This ballot was struck',
      text: 'It is in the record, but the organiser then replaced or withdrew its link. It was not opened or counted.',
    },
    unopened: {
      title: 'Your ballot is in the record, unopened',
      text: 'Too few voted, so no ballot was opened or counted.',
    },
  },
};
