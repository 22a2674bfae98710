/** What everyone reads about checking a record. Only `technical` and the failures use technical terms. */
import type { AuditStep } from 'ostraka';
import { moment, plural } from '../../ui/format.ts';

/** In the record's order. */
const steps: Record<AuditStep, string> = {
  head: 'The poll, its close and its lots',
  roll: 'The list of voters',
  ballots: 'Every ballot',
  shuffles: 'The shuffling',
  decryption: 'The opening and the count',
};

export const recordWords = {
  panel: {
    title: 'Check the count yourself',
    why: 'You need not take the relays’ word for this result. The poll’s record is one file, from which this device can check every step.',
    check: 'Check the record',
    download: 'Download the record',
    saved: 'Check a record that you saved',
    agrees: 'It is of the poll in your link, and gives the result above.',
    differs: {
      title: 'The record does not give the result above',
      text: 'The relays have given two different accounts of this poll. Do not rely on either. Download the record and tell the organiser.',
    },
  },
  page: {
    title: 'Check a record or minutes',
    loading: 'Loading the checker…',
    what: 'A poll’s record is one file that shows every step from the list of voters to the result. A meeting’s minutes hold the same for each item. This page checks either, and counts again.',
    where: 'Download it under the result. The file stays on this device, and the check works offline.',
    choose: 'Choose a record or minutes',
    another: 'Choose another record or minutes',
    drop: 'or drop the file here',
    unchecked: {
      title: 'This file was not checked',
      text: 'That says nothing against it. This page checks a file whose name ends in .ostraka, or the zip that “Download the minutes” saved.',
    },
  },
  downloading: 'Downloading the record…',
  checking: 'Checking the record on this device…',
  steps,
  cancel: 'Cancel',
  passed: 'The record passes every check',
  closed: (closedAt: number, plannedClose: number, byOfficials: boolean): string =>
    closedAt < plannedClose
      ? `The ${byOfficials ? 'officials' : 'organiser'} ended the voting early, on ${moment(closedAt)}. It was to close on ${moment(plannedClose)}.`
      : `Voting closed as planned, on ${moment(closedAt)}.`,
  checked: {
    label: 'What was checked',
    points: (voters: number, ballots: number): string[] => [
      `The relays closed the poll properly, with ${plural(voters, 'voter')} on its list.`,
      ...(ballots === 0
        ? ['The list of ballots is empty.']
        : [
            'Every ballot came from someone on the list, and nobody counts twice.',
            'The shuffling did not add, drop or change any ballot.',
            'The ballots were opened correctly, and were counted again.',
          ]),
    ],
    how: 'How it was checked',
    technical: (ballots: number, shuffles: number): string =>
      `The check covered the network’s keys, the block’s seal, the organiser’s signed orders, the relays’ closing statement, the beacon’s round for drawing lots and each key on the roll${
        ballots === 0
          ? ''
          : `; each ballot’s ring signature and encryption proof; ${plural(shuffles, 'proof')} of shuffle; and the decryption proofs`
      }.`,
    limits: 'A record cannot show that the organiser gave the links to the right people.',
  },
  unfinished: 'That could not be finished',
  failed: {
    title: 'This file fails the check',
    step: (step: string): string => `Failed step: ${step}`,
    advice:
      'The file is damaged or was changed, or the count is false. Download it again. If that fails too, do not rely on the result, and tell the organiser.',
    formatAdvice:
      'Choose the file that “Download the record” or “Download the minutes” saved, unchanged. Its name ends in .ostraka or .zip.',
  },
  unknown: {
    title: 'The record passes, but is it your poll’s?',
    text: 'So far it proves only itself: anyone can set up relays and make a record that passes, with any title. Compare it with the link that you were sent.',
  },
  other: {
    network: {
      title: 'This record is from another network',
      text: 'The relays in your link did not make it, so it proves nothing about your poll.',
    },
    poll: {
      title: 'This record is of another poll',
      text: 'The relays in your link made it, but not for the poll or the list of members in your link.',
    },
  },
  origin: {
    label: 'Your voting link or the results link',
    hint: 'It stays on this device.',
    compare: 'Compare',
    invalid: 'That link cannot be compared',
    network: 'Network id',
    poll: 'Poll id',
    register: 'Register id',
    organiser: 'Organiser id',
    same: (name: string): string => `${name}, the same as in your link`,
    inRecord: (name: string): string => `${name} in the record`,
    inLink: (name: string): string => `${name} in your link`,
  },
  receipt: {
    label: 'Receipt code',
    hint: 'If you voted, open your voting link and look under “Receipt details”.',
    find: 'Find my ballot',
    invalid: 'That is not a receipt code',
    found: {
      title: 'Your ballot is in the record',
      text: 'It went into the count, without your name.',
    },
    second: {
      title: 'This ballot was not counted',
      text: 'It is in the record, but its link had already voted. The first ballot counts.',
    },
    missing: {
      title: 'Your ballot is NOT in this record',
      text: 'If the code is exact and is from this poll, your vote was left out of the count. Keep the code and the record, and tell the organiser.',
    },
  },
};

/** What everyone reads about a meeting's minutes. */

export const minutesWords = {
  panel: {
    title: 'Minutes',
    download: 'Download the minutes',
    readable: 'Download a readable copy',
    check: 'Check minutes that you saved',
    failed: 'The minutes were not saved',
    waiting: 'Waiting for the count, so that its result is in the minutes…',
  },
  incomplete: {
    title: 'These minutes are incomplete',
    text: (titles: string): string =>
      `When they were saved there was no result yet for ${titles}. Save them again once there is.`,
    quoted: (title: string): string => `“${title}”`,
  },
  zip: {
    passed: 'Every record in these minutes passes',
    limits: (records: number): string =>
      `This zip holds ${plural(records, 'record')} of one list of members, counted again below. It cannot show that those members had no other vote. Its readable copy is not checked, so compare that with the results here.`,
    other: {
      title: 'These minutes are of another list of members',
      text: 'The relays in your link made their records, but none is of what your link names.',
    },
  },
  passed: 'The minutes pass every check',
  basis: {
    proofs: 'Counted again from its ballots and proofs.',
    signatures:
      'These minutes lack its ballots or proofs, so it rests on the word of the members’ devices alone.',
  },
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
