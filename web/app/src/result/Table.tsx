import type { ComponentChildren, VNode } from 'preact';
import { useOnPaper } from '../ui/useOnPaper.ts';

/** How many fit across a page, beside the rows' headings. */
const PAPER_COLUMNS = 4;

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

/** A table that scrolls inside its own box, by touch or keyboard. On paper it goes on in further tables. */
export function Table({
  caption,
  columns: [corner, ...columns],
  rows,
  heading: Heading = 'h4',
}: Props): VNode {
  const width = useOnPaper() ? PAPER_COLUMNS : columns.length;
  const starts = [...columns.keys()].filter((at) => at % width === 0);
  return (
    <>
      <Heading>{caption}</Heading>
      {starts.map((start) => (
        <Part
          key={start}
          caption={caption}
          columns={[corner, ...columns.slice(start, start + width)]}
          rows={rows.map((row) => ({ ...row, cells: row.cells.slice(start, start + width) }))}
        />
      ))}
    </>
  );
}

function Part({ caption, columns, rows }: Props): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what it can focus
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
  );
}
