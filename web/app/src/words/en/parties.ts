/** What everyone reads about who is behind a vote, and how to tell it from a look-alike. */
import { figure, plural } from '../../ui/format.ts';

/** Whether the mail service's operator can read ballots by itself, could with what it once held, or needs others. */
export type MailerReach = 'alone' | 'former' | 'helped';

const helper = (isOne: boolean): string => (isOne ? 'that operator' : 'whoever could read the ballots');

export const partyWords = {
  title: 'Who is behind this vote',
  asks: (convener: string): string =>
    convener
      ? `This vote is called by an organiser who gives their name as “${convener}”.`
      : 'This vote is called by an organiser who has not given a name.',
  /** Each `name` and `names` here is quoted already. */
  relays: {
    title: 'Who runs the relays',
    quoted: (name: string): string => `“${name}”`,
    share: (name: string, relays: number): string => `${name} (${figure(relays)} relays)`,
    others: (count: number): string => plural(count, 'other'),
    all: (names: string): string => `All the relays’ operators: ${names}.`,
    one: (name: string, relays: number): string =>
      `One operator, ${name}, runs all ${figure(relays)} relays, the servers that keep the votes.`,
    many: (names: string, relays: number): string =>
      `The ${figure(relays)} relays, the servers that keep the votes, are run by ${names}.`,
    allAt: (place: string): string => `They are all at ${place}, so one operator probably runs them all.`,
    someAt: (count: number, place: string): string =>
      `Of the relays, ${figure(count)} are at ${place} and may have one operator.`,
    independent: (count: number): string =>
      `Going by their names, these are ${figure(count)} independent operators.`,
    collude: (count: number): string =>
      `At least ${figure(count)} of them would have to collude to read a ballot.`,
    enough: (names: string, isOne: boolean): string =>
      `${names} ${isOne ? 'runs' : 'each run'} enough of them to act alone.`,
    could: (isOne: boolean): string =>
      `${isOne ? 'That operator' : 'Each of those operators'} could read every ballot, at any time and unnoticed, or keep ballots out of the count. Ballots carry no name, but their timing could show which internet address sent each.`,
    former: (names: string, isOne: boolean): string =>
      `${names} ${isOne ? 'once' : 'each once'} ran enough relays to read ballots alone, and still could with a copy of those relays’ data.`,
    meeting: (isOne: boolean): string =>
      isOne
        ? 'With the help of one member who is present, that operator could learn how each member voted.'
        : 'With the help of one member who is present, a single operator who cheats could learn how a member voted.',
    sealedMeeting:
      'The relays cannot read a vote, since the members’ own devices hold the key. A third of the members present, acting together, could.',
    founded: (names: string): string =>
      `At first the relays, the servers that keep the votes, were all run by ${names}. They have changed since, and minutes do not name the later operators.`,
  },
  mailer: (name: string): string => `The mail service is run by ${name}.`,
  mailed: (name: string | undefined, reach: MailerReach): string =>
    `The mail service made your link and the organiser is not given it, but its operator${name ? `, ${name},` : ''} could vote in your place${
      {
        alone: ', or see whether and how you voted',
        former: ' or see whether you voted, and with such a copy could see how',
        helped: ` or see whether you voted, and with ${helper(false)} could see how`,
      }[reach]
    }.`,
  /** By who else made the link. `isOne` says that the relays seem to have one operator. */
  sees: {
    organiser: (isOne: boolean): string =>
      `The organiser made your link, so could vote in your place or see whether you voted, and with ${helper(isOne)} could see how.`,
    made: (): string => 'This device made your key, so the organiser cannot vote with it.',
    moved: (isOne: boolean): string =>
      `Whoever has a copy of this key could vote in your place or see whether you voted, and with ${helper(isOne)} could see how.`,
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
    'The organiser and the relays’ operators chose their own names. This page cannot tell who they are, or whether they are the same people.',
    'Whoever runs this site could alter this page, and so see what you choose.',
    'Keep your link to yourself. Only the device that cast a vote can change it.',
  ],
  officials: {
    who: (names: string, mustAgree: number): string =>
      `Officials: ${names}. It takes ${mustAgree} of them to close voting early, to extend or cancel it, or to replace or withdraw a link.`,
    agreed: 'Who agreed to what',
  },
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
