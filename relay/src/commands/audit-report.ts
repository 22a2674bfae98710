/** A verified record as the command line shows it. */
import type { Audited, BeaconRound, Form, QuestionResult, RecordEntry, Tally } from 'ostraka';
import { asText, lotsReport, report } from './report.ts';
import { oneLine, timestamp } from './terminal.ts';

export function auditReport(audited: Audited): object {
  const { network, poll, organiser, form, relays, voters, closedAt, plannedClose, shuffles, result } =
    audited;
  return {
    ...tallyReport(form, result.tally),
    network,
    poll,
    organiser,
    title: form.title,
    closedAt: timestamp(closedAt),
    plannedClose: timestamp(plannedClose),
    voters,
    traced: result.traced.length,
    relays: relays.length,
    shuffles,
    lots: lotsReport(result.lots),
  };
}

/** The first counted question's fields are also at the top, where `count` has them. */
export function tallyReport(form: Form, { ballots, spoiled, questions }: Tally): object {
  const first = questions.find((question) => question.type === 'count');
  return {
    ...(first ? report(first.count) : { ballots: ballots - spoiled, winners: [] }),
    spoiled,
    questions: questions.map((question, index) => ({
      prompt: form.questions[index]?.prompt,
      ...(question.type === 'count'
        ? report(question.count)
        : { texts: question.texts, blank: question.blank }),
    })),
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
    `Organiser: ${organiser}`,
    `Deadline:  ${timestamp(plannedClose)}`,
    `Closed:    ${timestamp(closedAt)} (${timing})`,
    `Turnout:   ${ballots} of ${voters} (${spoiled} spoiled, ${result.traced.length} voted twice)`,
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

function drewLots(question: QuestionResult): boolean {
  return question.type === 'count' && question.count.ties.some((tie) => tie.resolution.type === 'lot');
}

export function questionAsText(question: QuestionResult, lots?: BeaconRound): string {
  if (question.type === 'count') {
    return asText(report({ ...question.count, options: question.count.options.map(oneLine) }), lots);
  }
  const lines = question.texts.map((text) => `  > ${oneLine(text)}`);
  return [`${lines.length} written, ${question.blank} blank`, ...lines].join('\n');
}

function receiptAsText({ ring, position, counted }: RecordEntry): string {
  const fate = counted ? 'was counted' : "was NOT counted, because it is its voter's second";
  return `The receipt's ballot is number ${position + 1} of ring ${ring + 1}, and ${fate}.`;
}
