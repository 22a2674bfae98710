/** When a result gives away how people voted. */
import type { Count } from 'ostraka';

/** Below this many ballots, a voter or two can work out what the others chose. */
export const SAFE_CROWD = 5;

/** The options that every ballot with an answer chose, or put first. */
export function unanimousOptions({ options, ballots, blank, totals, stages, pairwise }: Count): string[] {
  const marked = ballots - blank;
  const support = (option: number): number | undefined => {
    const contests = pairwise[option]?.filter((_, rival) => rival !== option);
    return contests ? Math.min(...contests) : (stages[0]?.totals ?? totals)[option];
  };
  return marked === 0 ? [] : options.filter((_, option) => support(option) === marked);
}
