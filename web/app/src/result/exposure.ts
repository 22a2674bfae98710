/** When a result gives away how people voted. */
import type { Count } from 'ostraka';
import { methodView } from '../methods/index.ts';

/** Below this many ballots, a voter or two can work out what the others chose. */
export const SAFE_CROWD = 5;

/** The options that every ballot with an answer chose, or put first. */
export function unanimousOptions(count: Count): string[] {
  const marked = count.ballots - count.blank;
  const { support } = methodView(count.method);
  return marked === 0 ? [] : count.options.filter((_, option) => support(count, option) === marked);
}
