/** A verified record as the command line shows it. */
import {
  type Audited,
  type BeaconRound,
  countReport,
  type Extension,
  type QuestionResult,
  type RecordEntry,
  type Tally,
  tallyReport,
} from 'ostraka';
import { asText, lotsReport } from './report.ts';
import { oneLine, timestamp } from './terminal.ts';

export function auditReport(audited: Audited): object {
  const { network, poll, organiser, form, relays, voters, closedAt, plannedClose, shuffles, result } =
    audited;
  return {
    ...tallyReport(form, result.tally),
    network,
    poll,
    register: audited.register,
    organiser,
    title: form.title,
    closedAt: timestamp(closedAt),
    plannedClose: timestamp(plannedClose),
    extensions: audited.extensions.map(extensionReport),
    voters,
    traced: result.traced.length,
    relays: relays.length,
    shuffles,
    lots: lotsReport(result.lots),
  };
}

export function auditAsText(audited: Audited, receipt: RecordEntry | undefined): string {
  const { network, poll, organiser, form, relays, voters, closedAt, plannedClose, shuffles, result } =
    audited;
  const timing = closedAt < plannedClose ? "early, by the organiser's signed order" : 'as planned';
  const { ballots, spoiled, questions } = result.tally;
  return [
    `Title:     ${oneLine(form.title)}`,
    `Network:   ${network} (${relays.length} relays)`,
    `Poll:      ${poll}`,
    ...(audited.register ? [`Register:  ${audited.register}`] : []),
    `Organiser: ${organiser}`,
    `Deadline:  ${timestamp(plannedClose)}`,
    ...audited.extensions.map(extensionAsText),
    `Closed:    ${timestamp(closedAt)} (${timing})`,
    `Turnout:   ${ballots} of ${voters} (${spoiled} spoiled, ${result.traced.length} voted twice)`,
    ...quorumAsText(result.tally),
    ...questions.flatMap((question, index) => [
      '',
      `Question ${index + 1}: ${oneLine(form.questions[index]?.prompt ?? '')}`,
      questionAsText(question, result.lots),
    ]),
    ...(questions.some(drewLots)
      ? ['', `That round on the network's pages: #beacon/${network}/${result.lots.round}`]
      : []),
    '',
    ballots === 0
      ? 'The record passes: the seal, the close, the round for lots and the roll. Nobody voted.'
      : `The record passes: the seal, the close, the round for lots, the roll, every ring signature and ballot\nproof, ${shuffles} shuffles, the decryption and the count.`,
    ...(receipt ? [receiptAsText(receipt)] : []),
  ].join('\n');
}

export function extensionReport({ time, from, to }: Extension): Record<keyof Extension, string> {
  return { time: timestamp(time), from: timestamp(from), to: timestamp(to) };
}

export function extensionAsText(extension: Extension): string {
  const { time, from, to } = extensionReport(extension);
  return `Extended:  at ${time}, from ${from} to ${to}`;
}

export function quorumAsText({ quorum, ballots }: Tally): string[] {
  if (!quorum) return [];
  return [
    quorum.reached
      ? `Quorum:    ${quorum.needed} ballots, reached`
      : `No quorum: ${ballots} of the ${quorum.needed} ballots needed, so nothing is decided`,
  ];
}

function drewLots(question: QuestionResult): boolean {
  return question.type === 'count' && question.count.ties.some((tie) => tie.resolution.type === 'lot');
}

export function questionAsText(question: QuestionResult, lots?: BeaconRound): string {
  if (question.type === 'count') {
    return asText(countReport({ ...question.count, options: question.count.options.map(oneLine) }), lots);
  }
  const lines = question.texts.map((text) => `  > ${oneLine(text)}`);
  return [`${lines.length} written, ${question.blank} blank`, ...lines].join('\n');
}

function receiptAsText({ ring, position, counted }: RecordEntry): string {
  const fate = counted ? 'was counted' : "was NOT counted, because it is its voter's second";
  return `The receipt's ballot is number ${position + 1} of ring ${ring + 1}, and ${fate}.`;
}
