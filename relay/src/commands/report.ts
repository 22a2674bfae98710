/** A count as the command line shows it. */
import {
  type BeaconRound,
  type CountReport,
  headlineOf,
  type RoundReport,
  type Rule,
  type StageReport,
  type Verdict,
} from 'ostraka';
import { oneLine, quotedLines } from './terminal.ts';

const WAYS_TO_WIN = {
  quota: 'reached the quota',
  majority: 'had a majority of the votes that still counted',
  lastStanding: 'was left standing',
};

/** A long motion follows its headline in full. */
export function promptLines(before: string, prompt: string, after = ''): string[] {
  const headline = headlineOf(prompt);
  return [before + oneLine(headline) + after, ...(headline === prompt ? [] : quotedLines(prompt, '  '))];
}

/** The round of the beacon from which a poll's lots are drawn. */
export function lotsReport({ round, randomness }: BeaconRound): { round: number; randomness: string } {
  return { round, randomness };
}

/** `lots` is the round that decided a poll's lots. A file has none. */
export function asText(counted: CountReport, lots?: BeaconRound): string {
  const { ballots, weight, blank, ties, wins = [] } = counted;
  const method = counted.against ? 'yes or no on each' : counted.method;
  const quota = counted.method === 'stv' && counted.quota;
  const weighing = weight === undefined ? '' : ` of weight ${weight}`;
  const means = (by: string): string =>
    by === 'lot' && lots ? `lot, decided by round ${lots.round} of the beacon` : by;
  const lines = [
    `${ballots} ballots${weighing}${blank ? ` (${blank} blank)` : ''}, counted by ${method}${quota ? `, quota ${quota}` : ''}`,
    '',
    ...(counted.against ? [] : figureLines(counted)),
    ...majorityLines(counted),
  ];
  for (const tie of ties)
    lines.push(
      `Tie for ${tie.purpose} between ${tie.tied.join(', ')}: ${tie.chosen.join(', ')}, by ${means(tie.by)}`,
    );
  for (const { name, by, stage } of wins) lines.push(`${name} ${WAYS_TO_WIN[by]} at stage ${stage}`);
  return [...lines, outcomeAsText(counted)].join('\n');
}

function figureLines(counted: CountReport): string[] {
  switch (counted.method) {
    case 'plurality':
    case 'approval':
    case 'score':
      return totalLines(counted.totals);
    case 'star':
      return [...totalLines(counted.totals), ...counted.rounds.map(roundLine)];
    case 'irv':
    case 'stv':
      return counted.stages.flatMap((stage, index) => stageLines(stage, index, 5));
    case 'meek':
      return counted.stages.flatMap((stage, index) => stageLines(stage, index, 9));
    case 'schulze':
      return [...(counted.ranking.length > 0 ? rankingLines(counted) : preferenceLines(counted)), ''];
    case 'majority-judgment':
      return [...gradeLines(counted), ''];
  }
}

function totalLines(totals: Record<string, number>): string[] {
  return [...table(Object.entries(totals).sort((a, b) => b[1] - a[1])), ''];
}

function stageLines(stage: StageReport & { quota?: number }, index: number, decimals: number): string[] {
  const { action, totals, nonTransferable, elected, excluded, quota } = stage;
  const unranked = index === 0 ? excluded : [];
  const standing = Object.entries(totals).filter(
    ([name, votes]) => votes > 0 || (index === 0 && !unranked.includes(name)),
  );
  return [
    `Stage ${index + 1}: ${action}${quota ? `, quota ${quota.toFixed(decimals)}` : ''}`,
    ...table([...standing, ['(non-transferable)', nonTransferable]], decimals),
    ...(unranked.length > 0 ? [`  Ranked by nobody: ${unranked.join(', ')}`] : []),
    ...elected.map((name) => `  Elected: ${name}`),
    '',
  ];
}

function roundLine({ finalists, preferences, winner }: RoundReport, index: number): string {
  const rival = finalists.find((name) => name !== winner);
  if (rival === undefined) return `Runoff ${index + 1}: only ${winner} is left with a score`;
  return `Runoff ${index + 1}: ${winner} is preferred on ${preferences[winner]} ballots, and ${rival} on ${preferences[rival]}`;
}

function gradeLines({
  grades,
  counts,
  medians,
  ranking,
}: CountReport & { method: 'majority-judgment' }): string[] {
  const given = (name: string): string =>
    grades
      .toReversed()
      .map((grade) => `${grade}: ${counts[name]?.[grade]}`)
      .join(', ');
  if (ranking.length === 0) return Object.keys(counts).map((name) => `  ${name} (${given(name)})`);
  return ranking.map((name, place) => `  ${place + 1}. ${name}, median ${medians[name]} (${given(name)})`);
}

/** What each option needed, or with a yes or no on each, what it had too. */
function majorityLines({ verdicts = {}, against, outcome, ...counted }: CountReport): string[] {
  const [first] = Object.values(verdicts);
  const [isVoid, totals] = [outcome === 'no quorum', 'totals' in counted ? counted.totals : {}];
  if (!first) return [];
  const rule = ruleAsText(first.rule);
  if (!against) return isVoid ? [] : [`Needed to win: ${neededAsText(first)}, of ${first.of} (${rule})`];
  const line = ([name, verdict]: [string, Verdict]): string =>
    `  ${name}: ${totals[name]} Yes, ${against[name]} No${isVoid ? '' : `; needed ${neededAsText(verdict)}`}`;
  return [...Object.entries(verdicts).map(line), '', ...(isVoid ? [] : [`Yes must have ${rule}`])];
}

function neededAsText({ rule, needed, heads }: Verdict): string {
  if (heads) return `${heads.needed} voters and a weight of ${needed}`;
  return rule.by === 'heads' ? `${needed} voters` : `${needed}`;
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
  const { outcome, verdict, heads, winners, seats, blank, runoff = [] } = counted;
  if (outcome === 'no quorum') return 'No quorum';
  if (verdict && 'totals' in counted) {
    const cast = ({ Yes, No, Abstain }: Record<string, number>, blank: number): string =>
      `${Yes} Yes, ${No} No, ${Abstain} Abstain, ${blank} blank`;
    const votes =
      cast(counted.totals, blank) + (heads ? `; by heads ${cast(heads.totals, heads.blank)}` : '');
    const needed = heads ? `Yes from ${neededAsText(verdict)}` : `${verdict.needed} Yes`;
    return `${verdict.passed ? 'Passed' : 'Failed'}: ${votes}. It needed ${needed} (${ruleAsText(verdict.rule)})`;
  }
  const empty = seats - winners.length;
  const vacancy = `${empty === 1 ? '1 seat stays' : `${empty} seats stay`} empty${outcome ? `: ${outcome}` : ''}`;
  return [
    ...(empty > 0 && (outcome || winners.length > 0) ? [vacancy] : []),
    ...(runoff.length > 0 ? [`Run-off: ${runoff.join(', ')}`] : []),
    winners.length === 0
      ? 'No winner'
      : `${winners.length === 1 ? 'Winner' : 'Winners'}: ${winners.join(', ')}`,
  ].join('\n');
}

export function ruleAsText({ needs, share, abstentions, of, by }: Rule): string {
  const base =
    of && of !== 'votes'
      ? ' of all members'
      : `, abstentions and blanks ${abstentions === 'ignored' ? 'ignored' : 'counted against'}`;
  const measure = { weight: '', heads: ', by heads', both: ', by weight and by heads' }[by ?? 'weight'];
  return `${needs === 'atLeast' ? 'at least' : 'more than'} ${share.join('/')}${base}${measure}`;
}

function table(rows: [string, number][], places = 0): string[] {
  const decimals = rows.every(([, votes]) => Number.isInteger(votes)) ? 0 : places;
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(
    ([name, votes]) => `  ${name.padEnd(width)} ${votes.toFixed(decimals).padStart(decimals + 9)}`,
  );
}
