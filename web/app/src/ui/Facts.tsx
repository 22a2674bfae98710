import type { VNode } from 'preact';

type Fact = [name: string, value: string];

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

export function FactList({ facts }: { facts: Fact[] }): VNode {
  return (
    <dl class="facts">
      {facts.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
