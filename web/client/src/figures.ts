/** The figures that only some methods have, by the options' names. A method that is not here does not compile. */
import type { Count, Stage } from './core.ts';

type Totals = Record<string, number>;

export interface StageReport {
  action: string;
  totals: Totals;
  nonTransferable: number;
  elected: string[];
  excluded: string[];
}

export type FiguresReport =
  | { method: 'plurality' | 'approval'; totals: Totals }
  | { method: 'irv'; stages: StageReport[] }
  | { method: 'stv'; quota?: number; stages: StageReport[] }
  | {
      method: 'schulze';
      ranking: string[];
      /** `pairwise[a][b]` voters prefer a to b. */
      pairwise: Record<string, Totals>;
    };

export function figuresReport(count: Count): FiguresReport {
  const name = (option: number): string => count.options[option] ?? '';
  const byName = <T>(values: T[]): Record<string, T> =>
    Object.fromEntries(values.map((value, i) => [name(i), value]));
  const stage = ({ action, totals, nonTransferable, elected, excluded }: Stage): StageReport => ({
    action:
      action.type === 'firstPreferences' ? 'first preferences' : `${action.type} ${name(action.option)}`,
    totals: byName(totals),
    nonTransferable,
    elected: elected.map(name),
    excluded: excluded.map(name),
  });
  switch (count.method) {
    case 'plurality':
    case 'approval':
      return { method: count.method, totals: byName(count.totals) };
    case 'irv':
      return { method: 'irv', stages: count.stages.map(stage) };
    case 'stv':
      return {
        method: 'stv',
        ...(typeof count.quota === 'number' && { quota: count.quota }),
        stages: count.stages.map(stage),
      };
    case 'schulze':
    case 'schulzeSkipUnranked':
      return {
        method: 'schulze',
        ranking: count.ranking.map(name),
        pairwise: byName(count.pairwise.map(byName)),
      };
  }
}

/** Rows of a CSV export: a figure's name, and its value for each option. */
export type Figure = [name: string, values: (readonly [option: string, value: number | string])[]];

export function listFigures(report: FiguresReport): Figure[] {
  switch (report.method) {
    case 'plurality':
    case 'approval':
      return [['Votes', Object.entries(report.totals)]];
    case 'irv':
      return report.stages.map(stageFigure);
    case 'stv':
      return [['Quota', report.quota ? [['', report.quota]] : []], ...report.stages.map(stageFigure)];
    case 'schulze':
      return [...Object.entries(report.pairwise).map(preferenceFigure), ['Rank', places(report.ranking)]];
  }
}

export function places(names: string[]): [string, number][] {
  return names.map((name, place) => [name, place + 1]);
}

function stageFigure({ action, totals, nonTransferable }: StageReport, at: number): Figure {
  return [`Stage ${at + 1}: ${action}`, [...Object.entries(totals), ['(non-transferable)', nonTransferable]]];
}

function preferenceFigure([name, rivals]: [string, Totals]): Figure {
  return [`Voters who prefer ${name} to`, Object.entries(rivals).filter(([rival]) => rival !== name)];
}
