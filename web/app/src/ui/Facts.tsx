import type { VNode } from 'preact';

export type Fact = [name: string, value: string];

/** Technical details, folded away until someone asks. */
export function Facts(props: { summary: string; facts: Fact[]; note?: string }): VNode {
  return (
    <details>
      <summary>{props.summary}</summary>
      {props.note && <p>{props.note}</p>}
      <FactList facts={props.facts} />
    </details>
  );
}

/** `facts` puts each value under its name, as for ids. `pairs` puts short ones beside it. */
export function FactList({ facts, look = 'facts' }: { facts: Fact[]; look?: 'facts' | 'pairs' }): VNode {
  return (
    <dl class={look}>
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
