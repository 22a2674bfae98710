/** A result for other programs: options by name, as JSON, CSV or BLT. */
import { asBlt, type Count, type Form, type Stage, type Tally, type Tie, type Verdict } from './core.ts';
import { toCsv } from './members/csv.ts';

export const EXPORT_FORMATS = ['csv', 'json', 'blt'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface Counted {
  form: Form;
  tally: Tally;
  /** Of the poll's or the motion's result. */
  opened: string;
}

const NO_QUORUM = 'no quorum';

type Totals = Record<string, number>;

export interface CountReport {
  method: string;
  seats: number;
  ballots: number;
  blank: number;
  winners: string[];
  totals?: Totals;
  quota?: number;
  stages?: {
    action: string;
    totals: Totals;
    nonTransferable: number;
    elected: string[];
    excluded: string[];
  }[];
  ranking?: string[];
  /** `pairwise[a][b]` voters prefer a to b. */
  pairwise?: Record<string, Totals>;
  verdict?: Verdict;
  /** Of any question without its quorum, and of yes or no under a rule. */
  outcome?: 'no quorum' | 'passed' | 'failed';
  ties: { tied: string[]; purpose: string; chosen: string[]; by: string }[];
}

export function countReport(count: Count): CountReport {
  const name = (option: number): string => count.options[option] ?? '';
  const byName = <T>(values: T[]): Record<string, T> =>
    Object.fromEntries(values.map((value, i) => [name(i), value]));
  const stage = ({ action, totals, nonTransferable, elected, excluded }: Stage) => ({
    action:
      action.type === 'firstPreferences' ? 'first preferences' : `${action.type} ${name(action.option)}`,
    totals: byName(totals),
    nonTransferable,
    elected: elected.map(name),
    excluded: excluded.map(name),
  });
  const tie = ({ tied, purpose, chosen, resolution }: Tie) => ({
    tied: tied.map(name),
    purpose,
    chosen: chosen.map(name),
    by: resolution.type === 'lot' ? 'lot' : `the votes at stage ${resolution.stage + 1}`,
  });
  const { method, seats, ballots, blank, quota, verdict } = count;
  return {
    method: method === 'schulzeSkipUnranked' ? 'schulze' : method,
    seats,
    ballots,
    blank,
    winners: count.winners.map(name),
    ...(['plurality', 'approval'].includes(method) && { totals: byName(count.totals) }),
    ...(typeof quota === 'number' && { quota }),
    ...(['irv', 'stv'].includes(method) && { stages: count.stages.map(stage) }),
    ...(method.startsWith('schulze') && {
      ranking: count.ranking.map(name),
      pairwise: byName(count.pairwise.map(byName)),
    }),
    ties: count.ties.map(tie),
    ...(verdict && { verdict, outcome: verdict.passed ? 'passed' : 'failed' }),
    ...(count.noQuorum && { outcome: NO_QUORUM }),
  };
}

/** The first counted question's fields are also at the top, where `count` has them. */
export function tallyReport(form: Form, { ballots, spoiled, questions, quorum, leftOut }: Tally): object {
  const reports = questions.map((question, at) => ({
    ...(question.type === 'count'
      ? countReport(question.count)
      : { texts: question.texts, blank: question.blank }),
    ...(quorum?.reached === false && { outcome: NO_QUORUM }),
    ...(leftOut && { leftOutCouldChange: leftOut.couldChange[at] }),
  }));
  return {
    ...(reports.find((report) => 'method' in report) ?? { ballots: ballots - spoiled, winners: [] }),
    spoiled,
    ...(quorum && { quorum }),
    ...(quorum?.reached === false && { outcome: NO_QUORUM }),
    ...(leftOut && { leftOut: leftOut.ballots }),
    questions: reports.map((report, at) => ({ prompt: form.questions[at]?.prompt, ...report })),
  };
}

/** A BLT file holds one question, by default the first that has options. Questions count from 0. */
export function exportResult(
  { form, tally, opened }: Counted,
  format: ExportFormat,
  question?: number,
): string {
  if (format === 'json')
    return `${JSON.stringify({ version: 1, title: form.title, ...tallyReport(form, tally) }, null, 2)}\n`;
  if (format === 'csv') return toCsv([['Question', 'Figure', 'Option', 'Value'], ...rowsOf(form, tally)]);
  const first = form.questions.findIndex(({ kind }) => kind.type !== 'text');
  return asBlt(form, opened, question ?? Math.max(first, 0));
}

/** One figure a row, so that every method fits the same four columns. */
function rowsOf(form: Form, { ballots, spoiled, quorum, leftOut, questions }: Tally): string[][] {
  const rows: [string, string, string, number | string][] = [
    ['', 'Ballots', '', ballots],
    ['', 'Spoiled', '', spoiled],
  ];
  if (quorum)
    rows.push(['', 'Quorum', '', quorum.needed], ['', 'Quorum reached', '', quorum.reached ? 'yes' : 'no']);
  if (leftOut) rows.push(['', 'Seats left out', '', leftOut.ballots]);
  for (const [at, result] of questions.entries()) {
    const add = (figure: string, values: Iterable<readonly [string, number | string]>): void => {
      for (const [option, value] of values)
        rows.push([form.questions[at]?.prompt ?? '', figure, option, value]);
    };
    const places = (names: string[]): [string, number][] => names.map((name, place) => [name, place + 1]);
    if (quorum?.reached === false) add('Outcome', [['', NO_QUORUM]]);
    if (leftOut) add('Those left out may have changed it', [['', leftOut.couldChange[at] ? 'yes' : 'no']]);
    if (result.type === 'texts') {
      add('Blank', [['', result.blank]]);
      add(
        'Answer',
        result.texts.map((text) => ['', text] as const),
      );
      continue;
    }
    const {
      blank,
      totals = {},
      quota,
      stages = [],
      pairwise = {},
      ranking = [],
      winners,
      verdict,
    } = countReport(result.count);
    add('Blank', [['', blank]]);
    add('Votes', Object.entries(totals));
    if (quota) add('Quota', [['', quota]]);
    for (const [number, stage] of stages.entries()) {
      add(`Stage ${number + 1}: ${stage.action}`, [
        ...Object.entries(stage.totals),
        ['(non-transferable)', stage.nonTransferable],
      ]);
    }
    for (const [name, rivals] of Object.entries(pairwise))
      add(
        `Voters who prefer ${name} to`,
        Object.entries(rivals).filter(([rival]) => rival !== name),
      );
    add('Rank', places(ranking));
    if (verdict && !result.count.noQuorum) {
      add('Yes votes needed', [['', verdict.needed]]);
      add('Outcome', [['', verdict.passed ? 'passed' : 'failed']]);
    } else add('Winner', places(winners));
  }
  return rows.map((row) => row.map(String));
}
