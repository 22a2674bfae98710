import type { Count } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { beaconHref } from '../beacon/route.ts';
import { resultWords as words } from '../words/index.ts';
import { Schulze } from './Schulze.tsx';
import { Stages } from './Stages.tsx';
import { Totals } from './Totals.tsx';
import { YesNo } from './YesNo.tsx';

/** What any lots were drawn from: a round of the beacon, or a secret of a meeting's seats. */
export type Lots = { network: string; round: number } | 'seats';

interface Props {
  count: Count;
  yesNo: boolean;
  lots: Lots;
  /** A doubt about the outcome, to stand right under it. */
  children: ComponentChildren;
}

/** One counted question: who won, then how. */
export function CountResult({ count, yesNo, lots, children }: Props): VNode {
  const { method, options, seats, ballots, blank, winners, ties, verdict, noQuorum } = count;
  const named = (indices: number[]): string[] => indices.map((option) => options[option] ?? '');
  const marked = ballots > blank;
  const [first] = named(winners);
  const outcome = (): string => {
    if (noQuorum) return words.quorum.title;
    if (verdict) return verdict.passed ? words.passed : words.rejected;
    if (first === undefined) return yesNo && marked ? words.level : words.noWinner;
    return yesNo ? words.decided(first) : words.winners(named(winners));
  };
  const grounds = (): string => {
    if (!yesNo) return words.summary(words.methods[method], noQuorum ? 0 : seats, blank);
    if (noQuorum) return words.answers(count);
    const rule = verdict ? `${words.needed(verdict.needed)} ${words.rule(verdict.rule)}` : words.yesNoMethod;
    return `${words.answers(count)} ${rule}`;
  };
  const how = (): VNode => {
    if (yesNo) return <YesNo count={count} />;
    if (method === 'irv' || method === 'stv') return <Stages count={count} />;
    return method.startsWith('schulze') ? <Schulze count={count} /> : <Totals count={count} />;
  };
  return (
    <>
      <p class="figure">{outcome()}</p>
      <p class="muted">
        {grounds()}
        {winners.length > 0 && winners.length < seats && ` ${words.unfilled(seats - winners.length)}`}
      </p>
      {children}
      {marked && how()}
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
