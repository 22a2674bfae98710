import type { VNode } from 'preact';
import { BarChart } from '../result/BarChart.tsx';
import { Table } from '../result/Table.tsx';
import { figure, percent } from '../ui/format.ts';
import { resultWords } from '../words/index.ts';
import type { CountBy, MethodView } from './view.ts';

const words = resultWords.totals;

type Methods = 'plurality' | 'approval';

export const totals: MethodView<Methods> = {
  Figures: Totals,
  support: (count, option) => count.totals[option],
};

/** With the most votes first. */
function Totals({ count }: { count: CountBy<Methods> }): VNode {
  const marked = count.ballots - count.blank;
  const bars = count.options.map((name, option) => {
    const [value, leading] = [count.totals[option] ?? 0, count.winners.includes(option)];
    return {
      name,
      value,
      leading,
      text: figure(value),
      note: leading ? resultWords.winner : undefined,
    };
  });
  bars.sort((a, b) => b.value - a.value || Number(b.leading) - Number(a.leading));
  return (
    <>
      <BarChart caption={words.chart} bars={bars} scale={marked} />
      <Table
        caption={words.table}
        columns={[resultWords.option, words.votes, words.share]}
        rows={bars.map(({ name, value, text }) => ({ heading: name, cells: [text, percent(value, marked)] }))}
      />
      <p class="hint">{words.ofAnswers(marked)}</p>
    </>
  );
}
