import type { VNode } from 'preact';
import type { CountBy } from '../methods/view.ts';
import { BarChart } from '../result/BarChart.tsx';
import { Table } from '../result/Table.tsx';
import { figure, percent } from '../ui/format.ts';
import { Choices, Chosen } from '../voter/Choices.tsx';
import { resultWords, voterWords } from '../words/index.ts';
import type { Account, AnswerOf, KindOf, KindView } from './view.ts';

const words = resultWords.totals;
const names = voterWords.question.yesNo;

export const yesNo: KindView<KindOf<'yesNo'>, AnswerOf<'choice'>> = {
  options: () => names,
  blank: { type: 'choice', options: [] },
  Input: (props) => <Choices {...props} names={names} />,
  Given: ({ answer }) => <Chosen names={names} chosen={answer.options} />,
  account: (count) => (count.method === 'plurality' ? accountOf(count) : undefined),
  hasBlt: true,
};

function accountOf(count: CountBy<'plurality'>): Account {
  const { verdict, noQuorum } = count;
  const answers = resultWords.answers(count);
  const rule = verdict
    ? `${resultWords.needed(verdict.needed)} ${resultWords.rule(verdict.rule)}`
    : resultWords.yesNoMethod;
  return {
    outcome: outcomeOf(count),
    grounds: noQuorum ? answers : `${answers} ${rule}`,
    figures: <YesNo count={count} />,
  };
}

function outcomeOf({ verdict, winners: [winner], ballots, blank }: CountBy<'plurality'>): string {
  if (verdict) return verdict.passed ? resultWords.passed : resultWords.rejected;
  if (winner !== undefined) return resultWords.decided(names[winner] ?? '');
  return ballots > blank ? resultWords.level : resultWords.noWinner;
}

/** The figures add up to the ballots, and the shares are of what the majority is taken of. */
function YesNo({ count }: { count: CountBy<'plurality'> }): VNode {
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
