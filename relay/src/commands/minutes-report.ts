/** Verified minutes as the command line shows them. */
import { type AgendaItem, type RoomStatus, tallyReport, trustOf, type VerifiedMinutes } from 'ostraka';
import { questionAsText, quorumAsText } from './poll-report.ts';
import { oneLine, timestamp } from './terminal.ts';
import { describeFounders } from './trust-report.ts';

const FATES = {
  pending: 'No result yet',
  withdrawn: 'Withdrawn',
  lapsed: 'No result had come when the chair moved on',
};

const BASES = {
  proofs: 'Counted again from its ballots and proofs',
  signatures: 'The minutes lack its ballots or proofs, so it rests on the signatures alone',
};

/** The last counted motion's fields are also at the top, where `count` has them. */
export function minutesReport({ network, time, room, founders, term, audited }: VerifiedMinutes): object {
  const last = room.agenda.findLast((item) => item.result?.tally);
  return {
    ...(last ? findings(last) : { ballots: 0, winners: [] }),
    network,
    founders: trustOf(founders).operators,
    term,
    room: room.id,
    chair: room.chair,
    title: room.title,
    members: room.members,
    openedAt: timestamp(room.openedAt),
    completeUntil: timestamp(time),
    adjourned: room.isAdjourned,
    items: room.agenda.map((item) => ({
      ...findings(item),
      number: item.number,
      type: item.business.type,
      title: titleOf(item),
      amends: item.business.type === 'motion' ? item.business.amends : undefined,
      putAt: timestamp(item.putAt),
      fate: item.fate,
      seated: item.seats.length,
      signers: item.result?.signers.length,
      statement: item.result?.statement,
      audited: item.result?.tally && audited.includes(item.number),
      withheldFor: item.result?.withheldFor,
    })),
  };
}

export function minutesAsText({ network, time, room, founders, term, audited }: VerifiedMinutes): string {
  const certified = room.agenda.filter((item) => item.result).length;
  return [
    `Title:    ${oneLine(room.title)}`,
    `Network:  ${network}`,
    `Relays:   ${describeFounders(trustOf(founders), term, room.version)}`,
    `Meeting:  ${room.id}`,
    `Chair:    ${room.chair}`,
    `Opened:   ${timestamp(room.openedAt)}, with ${room.members} members on the roll`,
    room.isAdjourned ? 'Ended:    yes' : `Ended:    not by ${timestamp(time)}, so there may be later items`,
    ...incompleteAsText(room),
    ...room.agenda.flatMap((item) => ['', ...itemAsText(item, audited)]),
    '',
    `The minutes pass: the seal, the roll, every check-in, the order of business and ${certified} certificates.`,
  ].join('\n');
}

export function incompleteAsText({ agenda }: RoomStatus): string[] {
  const last = agenda.at(-1);
  return last?.fate === 'pending' && last.business.type !== 'seating'
    ? [`Incomplete: item ${last.number} has no result yet. Download the minutes again once it has.`]
    : [];
}

function titleOf({ business, seats }: AgendaItem): string {
  if (business.type === 'seating') return `Seating of ${seats.length}`;
  return business.type === 'lot' ? business.title : business.form.title;
}

function drawn({ business, result }: AgendaItem): string[] | undefined {
  return business.type === 'lot' ? winnersOf(business, result?.ranking) : undefined;
}

export function winnersOf(
  lot: { entrants: string[]; winners: number },
  ranking: number[] | undefined,
): string[] | undefined {
  return ranking?.slice(0, lot.winners).map((place) => lot.entrants[place] ?? '');
}

function findings(item: AgendaItem): object {
  const { business, result } = item;
  return business.type === 'motion' && result?.tally
    ? tallyReport(business.form, result.tally)
    : { winners: drawn(item) };
}

function itemAsText(item: AgendaItem, audited: number[]): string[] {
  const { number, business, fate, result, seats } = item;
  const amends =
    business.type === 'motion' && business.amends !== undefined ? ` (amends item ${business.amends})` : '';
  const questions = business.type === 'motion' ? business.form.questions : [];
  const [winners, leftOut] = [drawn(item), result?.tally?.leftOut];
  return [
    `Item ${number}${amends}: ${oneLine(titleOf(item))}`,
    ...(result?.tally?.questions ?? []).flatMap((question, index) => [
      `Question: ${oneLine(questions[index]?.prompt ?? '')}`,
      questionAsText(question),
      ...(leftOut?.couldChange[index]
        ? ['The seats left out may have been enough to change this result.']
        : []),
    ]),
    ...(leftOut
      ? [`Left out: this count has no ballot from ${leftOut.ballots} of ${seats.length} seats`]
      : []),
    ...(result?.tally ? quorumAsText(result.tally) : []),
    ...(result?.tally?.spoiled ? [`${result.tally.spoiled} spoiled`] : []),
    ...(winners ? [`Drawn by lot: ${oneLine(winners.join(', '))}`] : []),
    ...(result?.withheldFor === undefined
      ? []
      : [`Not opened: compared with item ${result.withheldFor}, it would show how one or two members voted`]),
    ...(result?.tally ? [audited.includes(number) ? BASES.proofs : BASES.signatures] : []),
    fate === 'settled' ? `Signed by ${result?.signers.length} of ${seats.length} seats` : FATES[fate],
  ];
}
