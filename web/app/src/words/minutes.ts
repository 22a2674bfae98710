/** What everyone reads about a meeting's minutes. */
import type { RoomStatus, VerifiedMinutes } from 'ostraka';
import { moment, plural } from '../ui/format.ts';
import { recordWords } from './record.ts';

export const minutesWords = {
  panel: {
    title: 'Minutes',
    why: 'The minutes file holds every result with its signatures, and no names but those in a lot. Anyone can check it, even offline.',
    named: 'The readable copy also names those who were seated.',
    download: 'Download the minutes',
    readable: 'Download a readable copy',
    check: 'Check minutes that you saved',
    failed: 'The minutes were not saved',
  },
  span: ({ room, time }: VerifiedMinutes): string =>
    `Opened on ${moment(room.openedAt)}, with ${plural(room.members, 'member')} on the roll. ${
      room.isAdjourned
        ? 'The meeting has ended.'
        : `It had not ended by ${moment(time)}, so there may be later items.`
    }`,
  empty: 'The room was not seated.',
  copy: 'This copy is for reading, and proves nothing. The minutes file, whose name ends in .ostraka, holds the certificates.',
  passed: 'The minutes pass every check',
  checked: ({ agenda }: RoomStatus): string[] => [
    'The relays logged this meeting, with no item left out.',
    'Everyone seated was on the roll, and checked in.',
    `A quorum of the seats signed each of ${plural(agenda.filter((item) => item.result).length, 'outcome')}, and this device counted each motion again.`,
  ],
  limits: 'Minutes cannot show that the chair gave the links to the right people.',
  unknown: {
    title: 'The minutes pass, but are they your meeting’s?',
    text: 'So far they prove only themselves: anyone can set up relays and make minutes that pass, with any title. Compare them with the link that you were sent.',
  },
  other: {
    network: {
      title: 'These minutes are from another network',
      text: 'The relays in your link did not log them, so they prove nothing about your meeting.',
    },
    poll: {
      title: 'These minutes are of another meeting',
      text: 'The relays in your link logged this meeting, but it is not what your link names.',
    },
  },
  origin: {
    ...recordWords.origin,
    label: 'Your personal link or the meeting’s public link',
    poll: 'Meeting id',
    organiser: 'Chair id',
    inRecord: (name: string): string => `${name} in the minutes`,
  },
};
