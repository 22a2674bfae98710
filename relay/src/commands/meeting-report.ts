/** A meeting's verified minutes as the command line shows them. */
import {
  type Form,
  type Headcount,
  type MeetingItem,
  type RecordEntry,
  type Tally,
  tallyReport,
  type VerifiedMeeting,
  type VerifiedRecord,
} from 'ostraka';
import { attendeesOf } from 'ostraka/attendees';
import { receiptAsText } from './audit-report.ts';
import { winnersOf } from './minutes-report.ts';
import { questionAsText, quorumAsText } from './poll-report.ts';
import { oneLine, timestamp } from './terminal.ts';

type Fate = 'settled' | 'withdrawn' | 'lapsed' | 'lacking';

/** An item with what the other files prove of it. */
interface Finding {
  type: 'motion' | 'lot' | 'hands' | 'note';
  title: string;
  fate: Fate;
  countedBy?: 'relays' | 'devices' | 'chair';
  count?: { form: Form; tally: Tally };
  /** Whether its figures follow from its ballots and proofs. */
  audited?: boolean;
  /** Too few voted, or it would have shown a vote by subtraction. */
  staysSealed?: boolean;
  winners?: string[] | undefined;
  carried?: boolean;
  hands?: { for: number; against: number; abstaining: number } | undefined;
}

const FATES: Record<Exclude<Fate, 'settled'>, string> = {
  withdrawn: 'Withdrawn',
  lapsed: 'No result had come when the chair moved on',
  lacking: 'Incomplete: these minutes have no result for this item',
};
const SEQUELS = { amendment: 'amends', runoff: 'run-off after', repeat: 'repeats' };

function findingOf(
  { records, rooms, withdrawn, lacking }: VerifiedMeeting,
  { number, business }: MeetingItem,
): Finding {
  const fate = lacking.includes(number) ? 'lacking' : 'settled';
  switch (business.type) {
    case 'poll': {
      const record = records.find(({ poll }) => poll === business.poll);
      const proved = record && {
        count: { form: record.form, tally: record.result.tally },
        audited: true,
        staysSealed: !record.result.isOpened,
      };
      const own = withdrawn.includes(business.poll) ? 'withdrawn' : fate;
      return { type: 'motion', title: business.form.title, countedBy: 'relays', fate: own, ...proved };
    }
    case 'room': {
      const minutes = rooms.find(({ room }) => room.id === business.room);
      const item = minutes?.room.agenda[business.item];
      if (!item || item.business.type === 'seating') return { type: 'motion', title: '', fate: 'lacking' };
      const { business: put, result } = item;
      const common = {
        countedBy: 'devices',
        fate: item.fate !== 'pending' ? item.fate : fate === 'lacking' ? fate : 'lapsed',
      } as const;
      if (put.type === 'lot')
        return { ...common, type: 'lot', title: put.title, winners: winnersOf(put, result?.ranking) };
      const proved = result?.tally && {
        count: { form: put.form, tally: result.tally },
        audited: minutes.audited.includes(item.number),
      };
      return {
        ...common,
        type: 'motion',
        title: put.form.title,
        staysSealed: result?.withheldFor !== undefined,
        ...proved,
      };
    }
    case 'lot':
      return {
        type: 'lot',
        title: business.title,
        countedBy: 'relays',
        fate,
        winners: winnersOf(business, business.ranking),
      };
    case 'hands': {
      const { wording: title, counts, isCarried: carried } = business;
      const hands = counts && { for: counts[0], against: counts[1], abstaining: counts[2] };
      return { type: 'hands', title, countedBy: 'chair', fate, carried, hands };
    }
    case 'note':
      return { type: 'note', title: business.text ?? '', fate };
  }
}

const timeOf = (time: number | undefined): string | undefined =>
  time === undefined ? undefined : timestamp(time);

/** The JSON and the text. */
export function reportMeeting(
  minutes: VerifiedMeeting,
  receiptIn: (record: VerifiedRecord) => RecordEntry | undefined,
): [object, string] {
  const { network, time, meeting, names, lacking, records } = minutes;
  const { id, register, organiser, title, arrangements, openedAt, adjournedAt, members, proxies } = meeting;
  const nameOf = (member: number): string => names?.[member] || `Member ${member + 1}`;
  const items = meeting.items.map((item) => {
    const record = records.find(({ poll }) => 'poll' in item.business && poll === item.business.poll);
    return { item, finding: { ...findingOf(minutes, item), receipt: record && receiptIn(record) } };
  });
  const attendance = attendeesOf(members, names ?? []).map(({ member, stays }) => ({
    name: nameOf(member),
    weight: members[member]?.weight,
    stays: stays.map(({ from, until }) => ({ from: timestamp(from), until: timeOf(until) })),
  }));
  const held = proxies.map(({ giver, holder, state }) => ({
    giver: nameOf(giver),
    holder: nameOf(holder),
    state,
  }));
  const value = {
    ...{ network, meeting: id, register, organiser, title },
    ...arrangements,
    openedAt: timeOf(openedAt),
    adjournedAt: timeOf(adjournedAt),
    completeUntil: timestamp(time),
    lacking,
    attendance,
    proxies: held,
    items: items.map(({ item: { number, time, follows, headcount }, finding: { count, ...finding } }) => ({
      ...(count && tallyReport(count.form, count.tally)),
      ...finding,
      ...{ number, putAt: timestamp(time), follows, headcount },
    })),
  };
  const lines = [
    `Title:      ${oneLine(title)}`,
    `Network:    ${network}`,
    `Meeting:    ${id}`,
    ...(arrangements?.place ? [`Place:      ${oneLine(arrangements.place)}`] : []),
    ...(arrangements?.chair ? [`Chair:      ${oneLine(arrangements.chair)}`] : []),
    `Opened:     ${timeOf(openedAt) ?? 'no'}`,
    `Adjourned:  ${timeOf(adjournedAt) ?? `not by ${timestamp(time)}, so there may be later items`}`,
    `Attendance: ${attendance.length} of ${arrangements?.members.heads ?? 0}: ${oneLine(attendance.map(({ name }) => name).join(', '))}`,
    ...held.map(({ giver, holder }) => `Proxy:      ${oneLine(`${holder} for ${giver}`)}`),
    ...items.flatMap(({ item, finding }) => [
      '',
      ...itemAsText(item, finding),
      ...(finding.receipt ? [receiptAsText(finding.receipt)] : []),
    ]),
    '',
    lacking.length > 0
      ? `INCOMPLETE: these minutes have no result for item ${lacking.join(', ')}. All that they do hold passes.`
      : 'The minutes pass: the seal, every check-in, to whom each item was put, and each count.',
    'Names, proxies, notes and shows of hands are the chair’s word. The readable copy was not checked.',
  ];
  return [value, lines.join('\n')];
}

function headcountAsText({ present, represented, quorum, isQuorate }: Headcount): string {
  const verdict =
    quorum.heads + quorum.weight === 0 ? '' : isQuorate ? '; quorum reached' : '; PUT WITHOUT A QUORUM';
  return `${present.heads} present, ${represented.heads} by proxy${verdict}`;
}

function itemAsText({ number, follows, headcount }: MeetingItem, finding: Finding): string[] {
  const { type, title, fate, count, audited, staysSealed, winners, carried, hands, countedBy } = finding;
  const heading = `Item ${number}${follows ? ` (${SEQUELS[follows.kind]} item ${follows.of})` : ''}`;
  if (type === 'note') return [`${heading}: a note${title && `: ${oneLine(title)}`}`];
  const opening = [`${heading}: ${oneLine(title)}`, headcountAsText(headcount)];
  if (fate !== 'settled') return [...opening, FATES[fate]];
  if (staysSealed) return [...opening, 'Not opened, since that could have shown how somebody voted'];
  if (winners) return [...opening, `Drawn by lot: ${oneLine(winners.join(', '))}`];
  if (!count) {
    const figures = hands
      ? `: ${hands.for} for, ${hands.against} against, ${hands.abstaining} abstaining`
      : '';
    return [...opening, `${carried ? 'Passed' : 'Failed'} by a show of hands${figures}`];
  }
  const { questions, leftOut } = count.tally;
  return [
    ...opening,
    ...questions.map((question) => questionAsText(question)),
    ...quorumAsText(count.tally),
    ...(leftOut
      ? [
          `Left out: ${leftOut.ballots} ballots${leftOut.couldChange.includes(true) ? ', which may have been enough to change it' : ''}`,
        ]
      : []),
    `Counted by the ${countedBy}, ${audited ? 'and again from its ballots and proofs' : 'on whose signatures alone it rests'}`,
  ];
}
