/** A count as the command line shows it. */
import type { BeaconRound, CountReport, Rule } from 'ostraka';

/** The round of the beacon from which a poll's lots are drawn. */
export function lotsReport({ round, randomness }: BeaconRound): { round: number; randomness: string } {
  return { round, randomness };
}

/** `lots` is the round that decided a poll's lots. A file has none. */
export function asText(counted: CountReport, lots?: BeaconRound): string {
  const { method, ballots, blank, totals, quota, stages, ranking, pairwise, ties } = counted;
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
  if (pairwise && ranking?.length === 0) {
    const preferences = Object.entries(pairwise).flatMap(([name, rivals]) =>
      Object.entries(rivals).flatMap(([rival, voters]): [string, number][] =>
        rival === name ? [] : [[`${name} over ${rival}`, voters]],
      ),
    );
    lines.push(...table(preferences), '');
  }
  for (const tie of ties)
    lines.push(
      `Tie for ${tie.purpose} between ${tie.tied.join(', ')}: ${tie.chosen.join(', ')}, by ${means(tie.by)}`,
    );
  return [...lines, outcomeAsText(counted)].join('\n');
}

function outcomeAsText({ outcome, verdict, winners, totals, blank }: CountReport): string {
  if (outcome === 'no quorum') return 'No quorum';
  if (verdict) {
    const { passed, yes, needed, rule } = verdict;
    const votes = `${yes} Yes, ${totals?.No} No, ${totals?.Abstain} Abstain, ${blank} blank`;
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
