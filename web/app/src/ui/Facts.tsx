import type { VNode } from 'preact';

/** Technical details, folded away until someone asks. */
export function Facts(props: { summary: string; facts: [string, string][]; note?: string }): VNode {
  return (
    <details>
      <summary>{props.summary}</summary>
      {props.note && <p>{props.note}</p>}
      <dl class="facts">
        {props.facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
