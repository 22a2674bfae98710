/** A count as the command line shows it: options by name, in JSON and as text. */
import type { BeaconRound, Count, Stage, Tie } from 'ostraka';

type Totals = Record<string, number>;

export interface Report {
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
  ties: { tied: string[]; purpose: string; chosen: string[]; by: string }[];
}

export function report(count: Count): Report {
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
  const { method, seats, ballots, blank, quota } = count;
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
  };
}

/** The round of the beacon from which a poll's lots are drawn. */
export function lotsReport({ round, randomness }: BeaconRound): { round: number; randomness: string } {
  return { round, randomness };
}

/** `lots` is the round that decided a poll's lots. A file has none. */
export function asText(counted: Report, lots?: BeaconRound): string {
  const { method, ballots, blank, winners, totals, quota, stages, ranking, pairwise, ties } = counted;
  const means = (by: string): string =>
    by === 'lot' && lots ? `lot, decided by round ${lots.round} of the beacon` : by;
  const lines = [
    `${ballots} ballots${blank ? ` (${blank} blank)` : ''}, counted by ${method}${quota ? `, quota ${quota}` : ''}`,
    '',
  ];
  if (totals) lines.push(...table(Object.entries(totals).sort((a, b) => b[1] - a[1])), '');
  for (const [index, stage] of (stages ?? []).entries()) {
    const standing = Object.entries(stage.totals).filter(([, votes]) => votes > 0 || index === 0);
    lines.push(
      `Stage ${index + 1}: ${stage.action}`,
      ...table([...standing, ['(non-transferable)', stage.nonTransferable]]),
    );
    lines.push(...stage.elected.map((name) => `  Elected: ${name}`), '');
  }
  for (const [place, name] of (ranking ?? []).entries()) {
    const next = ranking?.[place + 1];
    const contest =
      next === undefined
        ? ''
        : ` (${pairwise?.[name]?.[next]} to ${pairwise?.[next]?.[name]} against the next)`;
    lines.push(`  ${place + 1}. ${name}${contest}`, ...(next === undefined ? [''] : []));
  }
  for (const tie of ties)
    lines.push(
      `Tie for ${tie.purpose} between ${tie.tied.join(', ')}: ${tie.chosen.join(', ')}, by ${means(tie.by)}`,
    );
  lines.push(
    winners.length === 0
      ? 'No winner'
      : `${winners.length === 1 ? 'Winner' : 'Winners'}: ${winners.join(', ')}`,
  );
  return lines.join('\n');
}

function table(rows: [string, number][]): string[] {
  const decimals = rows.every(([, votes]) => Number.isInteger(votes)) ? 0 : 5;
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(
    ([name, votes]) => `  ${name.padEnd(width)} ${votes.toFixed(decimals).padStart(decimals + 9)}`,
  );
}
