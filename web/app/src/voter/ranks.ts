/** Edits to a ranking: groups of equally ranked options, best first. No edit leaves an empty group. */
export type Ranks = number[][];

/** From 1, or nothing for an unranked option. */
export function rankOf(ranks: Ranks, option: number): number | undefined {
  return ranks.findIndex((group) => group.includes(option)) + 1 || undefined;
}

export function without(ranks: Ranks, option: number): Ranks {
  return ranks.map((group) => group.filter((other) => other !== option)).filter((group) => group.length > 0);
}

/** Moves the option past its neighbour, or out of its group if it shares a rank. */
export function moved(ranks: Ranks, option: number, by: -1 | 1): Ranks {
  const at = ranks.findIndex((group) => group.includes(option));
  const shares = (ranks[at]?.length ?? 0) > 1;
  const to = shares ? at + Math.max(by, 0) : Math.max(at + by, 0);
  return without(ranks, option).toSpliced(to, 0, [option]);
}

/** Joins the option's group to the one above, or splits it just above the option. */
export function tieToggled(ranks: Ranks, option: number): Ranks {
  const at = ranks.findIndex((group) => group.includes(option));
  const [group = [], above] = [ranks[at], ranks[at - 1]];
  const within = group.indexOf(option);
  if (within > 0) return ranks.toSpliced(at, 1, group.slice(0, within), group.slice(within));
  return above ? ranks.toSpliced(at - 1, 2, [...above, ...group]) : ranks;
}
