/** A count as the command line shows it. */
import type { BeaconRound, CountReport, Rule, StageReport } from 'ostraka';

/** The round of the beacon from which a poll's lots are drawn. */
export function lotsReport({ round, randomness }: BeaconRound): { round: number; randomness: string } {
  return { round, randomness };
}

/** `lots` is the round that decided a poll's lots. A file has none. */
export function asText(counted: CountReport, lots?: BeaconRound): string {
  const { method, ballots, blank, ties } = counted;
  const quota = 'quota' in counted && counted.quota;
  const means = (by: string): string =>
    by === 'lot' && lots ? `lot, decided by round ${lots.round} of the beacon` : by;
  const lines = [
    `${ballots} ballots${blank ? ` (${blank} blank)` : ''}, counted by ${method}${quota ? `, quota ${quota}` : ''}`,
    '',
    ...figureLines(counted),
  ];
  for (const tie of ties)
    lines.push(
      `Tie for ${tie.purpose} between ${tie.tied.join(', ')}: ${tie.chosen.join(', ')}, by ${means(tie.by)}`,
    );
  return [...lines, outcomeAsText(counted)].join('\n');
}

function figureLines(counted: CountReport): string[] {
  switch (counted.method) {
    case 'plurality':
    case 'approval':
      return [...table(Object.entries(counted.totals).sort((a, b) => b[1] - a[1])), ''];
    case 'irv':
    case 'stv':
      return counted.stages.flatMap(stageLines);
    case 'schulze':
      return [...(counted.ranking.length > 0 ? rankingLines(counted) : preferenceLines(counted)), ''];
  }
}

function stageLines({ action, totals, nonTransferable, elected }: StageReport, index: number): string[] {
  const standing = Object.entries(totals).filter(([, votes]) => votes > 0 || index === 0);
  return [
    `Stage ${index + 1}: ${action}`,
    ...table([...standing, ['(non-transferable)', nonTransferable]]),
    ...elected.map((name) => `  Elected: ${name}`),
    '',
  ];
}

type SchulzeReport = CountReport & { method: 'schulze' };

function rankingLines({ ranking, pairwise }: SchulzeReport): string[] {
  return ranking.map((name, place) => {
    const next = ranking[place + 1];
    const contest =
      next === undefined ? '' : ` (${pairwise[name]?.[next]} to ${pairwise[next]?.[name]} against the next)`;
    return `  ${place + 1}. ${name}${contest}`;
  });
}

function preferenceLines({ pairwise }: SchulzeReport): string[] {
  return table(
    Object.entries(pairwise).flatMap(([name, rivals]) =>
      Object.entries(rivals).flatMap(([rival, voters]): [string, number][] =>
        rival === name ? [] : [[`${name} over ${rival}`, voters]],
      ),
    ),
  );
}

function outcomeAsText(counted: CountReport): string {
  const { outcome, verdict, winners, blank } = counted;
  if (outcome === 'no quorum') return 'No quorum';
  if (verdict && 'totals' in counted) {
    const { passed, yes, needed, rule } = verdict;
    const votes = `${yes} Yes, ${counted.totals.No} No, ${counted.totals.Abstain} Abstain, ${blank} blank`;
    return `${passed ? 'Passed' : 'Failed'}: ${votes}. It needed ${needed} Yes (${ruleAsText(rule)})`;
  }
  if (winners.length === 0) return 'No winner';
  return `${winners.length === 1 ? 'Winner' : 'Winners'}: ${winners.join(', ')}`;
}

export function ruleAsText({ needs, share, abstentions }: Rule): string {
  return `${needs === 'atLeast' ? 'at least' : 'more than'} ${share.join('/')}, abstentions and blanks ${abstentions === 'ignored' ? 'ignored' : 'counted against'}`;
}

function table(rows: [string, number][]): string[] {
  const decimals = rows.every(([, votes]) => Number.isInteger(votes)) ? 0 : 5;
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(
    ([name, votes]) => `  ${name.padEnd(width)} ${votes.toFixed(decimals).padStart(decimals + 9)}`,
  );
}
