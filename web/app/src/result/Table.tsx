import type { ComponentChildren, VNode } from 'preact';

export interface Row {
  heading: string;
  cells: ComponentChildren[];
}

interface Props {
  caption: string;
  /** The first stands above the rows' headings. */
  columns: ComponentChildren[];
  rows: Row[];
  /** The caption's level. */
  heading?: 'h2' | 'h4';
}

/** A table that scrolls inside its own box, by touch or keyboard. */
export function Table({ caption, columns, rows, heading: Heading = 'h4' }: Props): VNode {
  return (
    <>
      <Heading>{caption}</Heading>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus */}
      <section class="scroller" aria-label={caption} tabIndex={0}>
        <table aria-label={caption}>
          <thead>
            <tr>
              {columns.map((column, index) => (
                <th key={index} scope="col">
                  {column}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ heading, cells }, row) => (
              <tr key={row}>
                <th scope="row">
                  <bdi>{heading}</bdi>
                </th>
                {cells.map((cell, index) => (
                  <td key={index}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </>
  );
}
