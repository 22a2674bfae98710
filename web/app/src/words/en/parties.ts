/** What everyone reads about who is behind a poll of version 2, and how to tell it from a look-alike. */
import { figure, plural } from '../../ui/format.ts';

/** Who could read a ballot. */
const readers = (isOne: boolean): string =>
  isOne ? 'whoever runs the servers' : 'a third of the servers acting together';

export const partyWords = {
  title: 'Who is behind this vote',
  asks: (convener: string): string =>
    convener
      ? `This vote is called by an organiser who gives their name as “${convener}”.`
      : 'This vote is called by an organiser who has not given a name.',
  others: (count: number): string => plural(count, 'other'),
  /** `mailer` is the name of the server whose operator answers for the mail service. */
  runs: (names: string, mailer: string | undefined): string =>
    `The servers that keep the votes are run by ${names}${mailer ? `, and the mail service by ${mailer}` : ''}.`,
  runsSome: (names: string, mailer: string | undefined, count: number, place: string): string =>
    `The servers that keep the votes are run by ${names}${mailer ? `, and the mail service by ${mailer}` : ''}, but ${figure(count)} of the servers are at ${place} and may have one operator.`,
  runsAll: (names: string, hasMailer: boolean, place: string): string =>
    `The servers that keep the votes (${names}) are all at ${place}, so one operator probably runs them all${hasMailer ? ', and the mail service too' : ''}.`,
  /** By who made the link. `isOne` says that the servers seem to have one operator. */
  sees: {
    mailer: (isOne: boolean): string =>
      isOne
        ? 'The mail service made your link and the organiser is not given it, but that operator could vote in your place, or see whether and how you voted.'
        : 'The mail service made your link and the organiser is not given it, but its operator could vote in your place or see whether you voted, and with a third of the servers could see how.',
    organiser: (isOne: boolean): string =>
      `The organiser made your link, so could vote in your place or see whether you voted, and with ${isOne ? 'that operator' : 'a third of the servers'} could see how.`,
    made: (isOne: boolean): string =>
      `This device made your key, so the organiser cannot vote with it, but ${readers(isOne)} could read your ballot, which carries no name.`,
    moved: (isOne: boolean): string =>
      `Whoever has a copy of this key could vote in your place or see whether you voted, and ${readers(isOne)} could read your ballot, which carries no name.`,
  },
  minimum: (minimum: number): string =>
    minimum > 1
      ? `No ballot is opened unless at least ${figure(minimum)} people vote.`
      : 'The ballots are opened even if only one person votes.',
  reminders: 'Reminders go only to those who have not voted. The organiser is not told who they are.',
  points: [
    'Your ballot carries no name, and is locked before it leaves this device. Each question is shuffled and opened by itself, so your answers cannot be joined to each other.',
    'If very few people vote, or all vote alike, the result itself shows how they voted.',
    'The organiser chooses who is on the list, and could list false members or addresses to learn your vote. Every later change to the list shows in the result.',
    'The organiser and the servers chose their own names. This page cannot tell who they are, or whether they are the same people.',
    'Keep your link to yourself. Only the device that cast a vote can change it.',
  ],
  servers: (names: string): string => `All the servers: ${names}.`,
  fingerprint: {
    name: 'This poll’s fingerprint',
    hint: 'Everyone in this poll sees the same six words. If yours differ, tell the organiser and the other voters.',
    loading: 'Loading…',
    failed: 'They could not be loaded. Reload the page to try again.',
  },
  lost: {
    summary: 'Lost your link?',
    label: 'Your email address',
    hint: 'If your link came by email, it can be sent again, but only to the same address.',
    send: 'Send my link again',
    sending: 'Asking the mail service…',
    sent: 'If that address is on the list, its link is on its way',
    next: 'This page gives the same answer for any address. If nothing arrives, look in your spam folder, and then ask the organiser.',
    failed: 'Your request is not confirmed',
    invalid: 'That is not an email address',
    example: 'Write it in full, like name@example.org.',
    busy: 'The mail service has had too many requests. Try again later.',
    unreachable: 'The mail service could not be reached. Check that you are online, and try again.',
  },
};
