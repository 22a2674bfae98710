/** A result for other programs: options by name, as JSON, CSV or BLT. */
import { asBlt, type Count, type Form, type PollResult, type Tally, type Tie, type Verdict } from './core.ts';
import { OstrakaError } from './errors.ts';
import { type Figure, type FiguresReport, figuresReport, listFigures, places } from './figures.ts';
import { toCsv } from './members/csv.ts';

export const EXPORT_FORMATS = ['csv', 'json', 'blt'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

/** What a poll's result has, and a room's motion has not. */
export type PollFigures = Partial<
  Pick<PollResult, 'isOpened' | 'voted' | 'minimum' | 'roll' | 'couldDecide'>
>;

export interface Counted extends PollFigures {
  form: Form;
  tally: Tally;
  /** Of the poll's or the motion's result. */
  opened: string;
}

const NO_QUORUM = 'no quorum';
const NOT_OPENED = 'not opened';

export type CountReport = FiguresReport & {
  seats: number;
  ballots: number;
  blank: number;
  winners: string[];
  verdict?: Verdict;
  /** Of any question without its quorum, and of yes or no under a rule. */
  outcome?: 'no quorum' | 'passed' | 'failed';
  ties: { tied: string[]; purpose: string; chosen: string[]; by: string }[];
};

export function countReport(count: Count): CountReport {
  const name = (option: number): string => count.options[option] ?? '';
  const tie = ({ tied, purpose, chosen, resolution }: Tie) => ({
    tied: tied.map(name),
    purpose,
    chosen: chosen.map(name),
    by: resolution.type === 'lot' ? 'lot' : `the votes at stage ${resolution.stage + 1}`,
  });
  const { seats, ballots, blank, verdict } = count;
  const figures = figuresReport(count);
  // The method comes first in the JSON, and its figures after the winners.
  const heading = { method: figures.method, seats, ballots, blank, winners: count.winners.map(name) };
  return {
    ...heading,
    ...figures,
    ties: count.ties.map(tie),
    ...(verdict && { verdict, outcome: verdict.passed ? 'passed' : 'failed' }),
    ...(count.noQuorum && { outcome: NO_QUORUM }),
  };
}

/** The first counted question's fields are also at the top, where `count` has them. */
export function tallyReport(form: Form, tally: Tally, poll: PollFigures = {}): object {
  const { ballots, spoiled, spoiledAnswers, questions, quorum, leftOut } = tally;
  const outcome = outcomeOf(tally, poll);
  const reports = questions.map((question, at) => ({
    ...(question.type === 'count'
      ? countReport(question.count)
      : { texts: question.texts, blank: question.blank }),
    ...(outcome && { outcome }),
    ...(leftOut && { leftOutCouldChange: leftOut.couldChange[at] }),
    ...(spoiledAnswers && { spoiledAnswers: spoiledAnswers[at] }),
    ...(hasChanged(poll) && { changesCouldDecide: poll.couldDecide?.[at] }),
  }));
  return {
    ...(reports.find((report) => 'method' in report) ?? { ballots: ballots - spoiled, winners: [] }),
    spoiled,
    ...(quorum && { quorum }),
    ...(outcome && { outcome }),
    ...pollReport(poll),
    ...(leftOut && { leftOut: leftOut.ballots }),
    questions: reports.map((report, at) => ({ prompt: form.questions[at]?.prompt, ...report })),
  };
}

/** Whether the ballots were opened, and how the roll changed. */
export function pollReport({ isOpened, voted, minimum, roll }: PollFigures): object {
  if (!roll) return {};
  const { added, replaced, removed, struck } = roll;
  return { opened: isOpened, voted, minimum, added, replaced, removed, struck };
}

function hasChanged({ roll }: PollFigures): boolean {
  return roll !== undefined && roll.added + roll.replaced + roll.removed > 0;
}

/** Why no question has a winner, if so. */
function outcomeOf({ quorum }: Tally, { isOpened }: PollFigures): string | undefined {
  if (isOpened === false) return NOT_OPENED;
  return quorum?.reached === false ? NO_QUORUM : undefined;
}

/** A BLT file holds one question, by default the first that has options. Questions count from 0. */
export function exportResult(
  { form, tally, opened, ...poll }: Counted,
  format: ExportFormat,
  question?: number,
): string {
  if (format === 'json')
    return `${JSON.stringify({ version: 1, title: form.title, ...tallyReport(form, tally, poll) }, null, 2)}\n`;
  if (format === 'csv')
    return toCsv([['Question', 'Figure', 'Option', 'Value'], ...rowsOf(form, tally, poll)]);
  if (poll.isOpened === false)
    throw new OstrakaError(
      'invalid-input',
      'too few voted, so no ballot was opened and there is no BLT file',
    );
  return asBlt(form, opened, question);
}

/** One figure a row, so that every method fits the same four columns. */
function rowsOf(form: Form, tally: Tally, poll: PollFigures): string[][] {
  const { ballots, spoiled, spoiledAnswers, quorum, leftOut, questions } = tally;
  const outcome = outcomeOf(tally, poll);
  const rows: [string, string, string, number | string][] = [
    ['', 'Ballots', '', ballots],
    ['', 'Spoiled', '', spoiled],
  ];
  if (quorum)
    rows.push(['', 'Quorum', '', quorum.needed], ['', 'Quorum reached', '', quorum.reached ? 'yes' : 'no']);
  if (leftOut) rows.push(['', 'Seats left out', '', leftOut.ballots]);
  if (poll.isOpened === false)
    rows.push(
      ['', 'Opened', '', 'no'],
      ['', 'Voted', '', poll.voted ?? 0],
      ['', 'Minimum', '', poll.minimum ?? 0],
    );
  if (poll.roll && hasChanged(poll)) {
    const { added, replaced, removed, struck } = poll.roll;
    rows.push(
      ['', 'Added', '', added],
      ['', 'Replaced', '', replaced],
      ['', 'Removed', '', removed],
      ['', 'Struck', '', struck],
    );
  }
  for (const [at, result] of questions.entries()) {
    const add = (...[figure, values]: Figure): void => {
      for (const [option, value] of values)
        rows.push([form.questions[at]?.prompt ?? '', figure, option, value]);
    };
    if (outcome) add('Outcome', [['', outcome]]);
    if (poll.isOpened === false) continue;
    if (spoiledAnswers) add('Spoiled', [['', spoiledAnswers[at] ?? 0]]);
    if (hasChanged(poll))
      add('Changes to the roll could have decided it', [['', poll.couldDecide?.[at] ? 'yes' : 'no']]);
    if (leftOut) add('Those left out may have changed it', [['', leftOut.couldChange[at] ? 'yes' : 'no']]);
    if (result.type === 'texts') {
      add('Blank', [['', result.blank]]);
      add(
        'Answer',
        result.texts.map((text) => ['', text] as const),
      );
      continue;
    }
    const report = countReport(result.count);
    const { blank, winners, verdict } = report;
    add('Blank', [['', blank]]);
    for (const figure of listFigures(report)) add(...figure);
    if (verdict && !result.count.noQuorum) {
      add('Yes votes needed', [['', verdict.needed]]);
      add('Outcome', [['', verdict.passed ? 'passed' : 'failed']]);
    } else add('Winner', places(winners));
  }
  return rows.map((row) => row.map(String));
}
