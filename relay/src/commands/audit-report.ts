/** A verified record as the command line shows it. */
import {
  type Audited,
  fingerprintWords,
  type QuestionResult,
  type RecordEntry,
  type Recounted,
  tallyReport,
  trustOf,
} from 'ostraka';
import { boardAsText, boardReport } from './board-report.ts';
import { deadlinesAsText, deadlinesReport, recountAsText, resultAsText, rollAsText } from './poll-report.ts';
import { lotsReport } from './report.ts';
import { oneLine, timestamp } from './terminal.ts';
import { describeTrust } from './trust-report.ts';

/** The JSON has them all. */
const MAX_CHANGE_LINES = 50;

const CHANGES: Record<Audited['changes'][number]['type'], string> = {
  added: 'was added',
  requested: 'was asked to be retired',
  replaced: 'was replaced',
  removed: 'was removed',
};

const FATES: Record<RecordEntry['fate'], string> = {
  counted: 'was counted',
  recast: 'was NOT counted, because its voter changed their vote',
  struck: 'was NOT counted, because its link was retired',
  evidence: "was NOT counted, because it is its voter's second",
  unopened: 'was NOT opened, because too few voted',
};

/** The JSON and the text. A recount takes the place of the result in both. */
export async function reportAudit(
  audited: Audited,
  receipt: RecordEntry | undefined,
  recounted?: Recounted,
): Promise<[object, string]> {
  const words = audited.fingerprint && (await fingerprintWords(audited.fingerprint));
  const counted = recounted ?? { form: audited.form, ...audited.result };
  return [
    {
      ...tallyReport(counted.form, counted.tally, counted),
      ...auditReport(audited),
      fingerprint: words,
      receipt,
    },
    auditAsText(audited, words, receipt, recounted),
  ];
}

function auditReport(audited: Audited): object {
  const { network, poll, organiser, form, relays, voters, closedAt, plannedClose, shuffles, result } =
    audited;
  return {
    network,
    poll,
    pollVersion: audited.version,
    register: audited.register,
    organiser,
    convener: audited.convener,
    mailer: audited.mailer,
    board: audited.board && boardReport(audited.board),
    title: form.title,
    closedAt: timestamp(closedAt),
    plannedClose: timestamp(plannedClose),
    ...deadlinesReport(audited),
    voters,
    changes: audited.changes.map(({ time, type, key, wasStruck, weight }) => ({
      time: timestamp(time),
      type,
      key,
      struck: wasStruck,
      weight,
    })),
    traced: result.traced.length,
    relays: relays.length,
    trust: trustOf(audited.committee, audited.founders),
    certifiers: audited.certifiers,
    shuffles,
    lots: lotsReport(result.lots),
  };
}

function auditAsText(
  audited: Audited,
  words: string | undefined,
  receipt: RecordEntry | undefined,
  recounted: Recounted | undefined,
): string {
  const { network, poll, organiser, convener, mailer, form, relays, voters, closedAt, plannedClose, result } =
    audited;
  const cause = audited.board ? "the officials' signed agreement" : "the organiser's signed order";
  const timing = closedAt < plannedClose ? `early, by ${cause}` : 'as planned';
  const { spoiled, questions } = (recounted ?? result).tally;
  const twice = audited.version === 1 ? `, ${result.traced.length} voted twice` : '';
  const line = (label: string, value: string | undefined): string[] =>
    value ? [`${`${label}:`.padEnd(10)} ${oneLine(value)}`] : [];
  return [
    ...line('Title', form.title),
    ...line('Fingerprint', words),
    ...line('Network', `${network} (${relays.length} relays)`),
    ...line('Trust', describeTrust(trustOf(audited.committee, audited.founders))),
    ...line('Poll', poll),
    ...line('Register', audited.register),
    ...line('Organiser', convener ? `${organiser}, who says that they are "${convener}"` : organiser),
    ...line(
      'Mailer',
      mailer && `${mailer.key}, admitted by relay ${mailer.relay}; links made: ${mailer.slots}`,
    ),
    ...(audited.board ? boardAsText(audited.board) : []),
    ...line('Deadline', timestamp(plannedClose)),
    ...deadlinesAsText(audited),
    ...line('Closed', `${timestamp(closedAt)} (${timing})`),
    ...line('Certified', audited.certifiers.length > 0 ? `by ${audited.certifiers.join(', ')}` : undefined),
    ...rollAsText(result.roll),
    ...changesAsText(audited),
    ...line(
      'Turnout',
      `${result.voted} of ${voters}${result.isOpened ? ` (${spoiled} spoiled${twice})` : ''}`,
    ),
    ...(recounted ? recountAsText(recounted, result.lots) : resultAsText(form, result)),
    ...(result.isOpened && questions.some(drewLots)
      ? ['', `That round on the network's pages: #beacon/${network}/${result.lots.round}`]
      : []),
    '',
    verdictAsText(audited),
    ...(receipt ? [receiptAsText(receipt)] : []),
  ].join('\n');
}

function changesAsText({ changes }: Audited): string[] {
  const lines = changes
    .slice(0, MAX_CHANGE_LINES)
    .map(
      ({ time, type, key, wasStruck, weight }) =>
        `  ${timestamp(time)}  key ${key.slice(0, 16)}${weight ? ` of weight ${weight}` : ''} ${CHANGES[type]}${wasStruck ? ', and its ballot struck' : ''}`,
    );
  const more = changes.length - lines.length;
  return more > 0 ? [...lines, `  and ${more} more, which --json lists`] : lines;
}

function verdictAsText({ result, shuffles }: Audited): string {
  const passes = 'The record passes: the seal, the close, the round for lots';
  if (result.voted === 0 && result.roll.struck === 0) return `${passes} and the roll. Nobody voted.`;
  if (!result.isOpened) return `${passes}, the roll, and every ring signature and ballot proof.`;
  const steps = [shuffles > 0 && `${shuffles} shuffles`, result.roll.weight && 'the sums'].filter(Boolean);
  return `${passes}, the roll, every ring signature and ballot\nproof, ${steps.join(', ')}, the decryption and the count.`;
}

function drewLots(question: QuestionResult): boolean {
  return question.type === 'count' && question.count.ties.some((tie) => tie.resolution.type === 'lot');
}

export function receiptAsText({ ring, position, fate }: RecordEntry): string {
  return `The receipt's ballot is number ${position + 1} of ring ${ring + 1}, and ${FATES[fate]}.`;
}
