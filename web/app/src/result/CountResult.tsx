import type { Count, Kind } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { beaconHref } from '../beacon/route.ts';
import { kindView } from '../kinds/index.ts';
import type { Account } from '../kinds/view.ts';
import { methodView } from '../methods/index.ts';
import { resultWords as words } from '../words/index.ts';

/** What any lots were drawn from: a round of the beacon, or a secret of a meeting's seats. */
export type Lots = { network: string; round: number } | 'seats';

interface Props {
  count: Count;
  kind: Kind;
  lots: Lots;
  /** A doubt about the outcome, to stand right under it. */
  children: ComponentChildren;
}

/** One counted question: who won, then how. */
export function CountResult({ count, kind, lots, children }: Props): VNode {
  const { options, seats, ballots, blank, winners, ties, noQuorum } = count;
  const named = (indices: number[]): string[] => indices.map((option) => options[option] ?? '');
  const { outcome, grounds, figures } = kindView(kind).account?.(count) ?? asElection(count, named(winners));
  return (
    <>
      <p class="figure">{noQuorum ? words.quorum.title : outcome}</p>
      <p class="muted">
        {grounds}
        {winners.length > 0 && winners.length < seats && ` ${words.unfilled(seats - winners.length)}`}
      </p>
      {children}
      {ballots > blank && figures}
      {ties.length > 0 && (
        <>
          <h4>{words.ties.title}</h4>
          <ul class="points">
            {ties.map((tie, index) => (
              <li key={index}>{words.ties.told(tie, named(tie.tied), named(tie.chosen))}</li>
            ))}
          </ul>
          {ties.some((tie) => tie.resolution.type === 'lot') && (
            <p>
              {words.ties.lots.before}
              {lots === 'seats' ? (
                words.ties.lots.seats
              ) : (
                <a href={beaconHref(lots)} target="_blank" rel="noopener">
                  {words.ties.lots.round(lots.round)}
                </a>
              )}
              {words.ties.lots.after}
            </p>
          )}
        </>
      )}
    </>
  );
}

function asElection(count: Count, winners: string[]): Account {
  const { method, seats, blank, noQuorum } = count;
  const { Figures } = methodView(method);
  return {
    outcome: winners.length > 0 ? words.winners(winners) : words.noWinner,
    grounds: words.summary(words.methods[method], noQuorum ? 0 : seats, blank),
    figures: <Figures count={count} />,
  };
}
