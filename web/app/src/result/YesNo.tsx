import type { Count } from 'ostraka';
import type { VNode } from 'preact';
import { figure, percent } from '../ui/format.ts';
import { resultWords } from '../words/index.ts';
import { BarChart } from './BarChart.tsx';
import { Table } from './Table.tsx';

const words = resultWords.totals;

/** The figures add up to the ballots, and the shares are of what the majority is taken of. */
export function YesNo({ count }: { count: Count }): VNode {
  const { options, totals, blank, ballots, winners, verdict } = count;
  const [yes = 0, no = 0] = totals;
  const isOfAll = verdict?.rule.abstentions === 'against';
  const base = isOfAll ? ballots : yes + no;
  const bars = [...totals, ...(blank > 0 ? [blank] : [])].map((value, at) => ({
    name: options[at] ?? words.blank,
    value,
    text: figure(value),
    leading: winners.includes(at),
    share: base > 0 && (isOfAll || at < 2) ? percent(value, base) : '–',
  }));
  return (
    <>
      <BarChart caption={words.chart} bars={bars} scale={ballots} />
      <Table
        caption={words.table}
        columns={[resultWords.option, words.votes, words.share]}
        rows={bars.map(({ name, text, share }) => ({ heading: name, cells: [text, share] }))}
      />
      <p class="hint">{isOfAll ? words.ofAll(base) : words.ofYesAndNo(base)}</p>
    </>
  );
}
