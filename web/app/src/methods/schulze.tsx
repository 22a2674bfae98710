import type { VNode } from 'preact';
import { BarChart } from '../result/BarChart.tsx';
import { Table } from '../result/Table.tsx';
import { figure } from '../ui/format.ts';
import { resultWords } from '../words/index.ts';
import type { CountBy, MethodView } from './view.ts';

const words = resultWords.schulze;

const entry = (matrix: number[][], a: number, b: number): number => matrix[a]?.[b] ?? 0;
const beats = (matrix: number[][], a: number, b: number): boolean =>
  entry(matrix, a, b) > entry(matrix, b, a);

type Methods = 'schulze' | 'schulzeSkipUnranked';
type Count = CountBy<Methods>;

export const schulze: MethodView<Methods> = {
  Figures: Schulze,
  support: ({ pairwise }, option) =>
    Math.min(...(pairwise[option] ?? []).filter((_, rival) => rival !== option)),
};

function Schulze({ count }: { count: Count }): VNode {
  const { options, ranking, pairwise, winners } = count;
  if (count.noQuorum)
    return (
      <Matrix caption={words.pairwise} count={{ ...count, ranking: [...options.keys()] }} matrix={pairwise} />
    );
  const rivals = options.length - 1;
  const bars = ranking.map((option, place) => {
    const value = ranking.filter((other) => beats(pairwise, option, other)).length;
    const leading = winners.includes(option);
    const note = leading ? resultWords.winner : undefined;
    return {
      name: `${place + 1}. ${options[option]}`,
      value,
      text: words.wins(value, rivals),
      leading,
      note,
    };
  });
  return (
    <>
      <BarChart caption={words.chart} bars={bars} scale={rivals} />
      <p class="hint">{words.pathsNote}</p>
      <Matrix caption={words.pairwise} count={count} matrix={pairwise} />
      <details>
        <summary>{words.pathsSummary}</summary>
        <Matrix caption={words.paths} count={count} matrix={count.strongestPaths} />
      </details>
    </>
  );
}

function Matrix({ caption, count, matrix }: { caption: string; count: Count; matrix: number[][] }): VNode {
  const { options, ranking } = count;
  const cell = (a: number, b: number): VNode | string => {
    const text = a === b ? '–' : figure(entry(matrix, a, b));
    if (count.noQuorum || !beats(matrix, a, b)) return text;
    return (
      <strong class="won">
        {text} <small>{words.wonContest}</small>
      </strong>
    );
  };
  return (
    <Table
      caption={caption}
      columns={[resultWords.option, ...ranking.map((option) => options[option])]}
      rows={ranking.map((a) => ({ heading: options[a] ?? '', cells: ranking.map((b) => cell(a, b)) }))}
    />
  );
}
