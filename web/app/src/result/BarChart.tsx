import type { VNode } from 'preact';

interface Bar {
  name: string;
  value: number;
  /** The value in words or figures. */
  text: string;
  note?: string | undefined;
  leading: boolean;
}

interface Props {
  caption: string;
  bars: Bar[];
  /** The value of a full bar. */
  scale: number;
  /** A value to draw a line at. */
  mark?: number | undefined;
}

/** A list in which everything is also said in text, so the bars themselves are decoration. */
export function BarChart({ caption, bars, scale, mark }: Props): VNode {
  const share = (value: number): string => `${scale > 0 ? (100 * value) / scale : 0}%`;
  return (
    <figure class="chart">
      <figcaption>{caption}</figcaption>
      <ul>
        {bars.map(({ name, value, text, note, leading }) => (
          <li key={name} class={leading ? 'leading' : undefined}>
            <span>
              <bdi>{name}</bdi> {note && <span class="tag">{note}</span>}
            </span>{' '}
            <span class="value">{text}</span>
            <div class="track" aria-hidden="true">
              <div class="bar" style={{ width: share(value) }} />
              {mark ? <div class="mark" style={{ left: share(mark) }} /> : null}
            </div>
          </li>
        ))}
      </ul>
    </figure>
  );
}
