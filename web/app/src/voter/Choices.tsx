import type { Kind } from 'ostraka';
import { Fragment, type VNode } from 'preact';
import type { AnswerOf, InputProps } from '../kinds/view.ts';
import { resultWords, voterWords } from '../words/index.ts';
import { Statement } from './Statement.tsx';

const words = voterWords.question;

interface Props extends InputProps<Kind, AnswerOf<'choice'>> {
  names: string[];
  /** The most ticks. Without it, the voter chooses one. */
  max?: number | undefined;
}

export function Choices({ question, names, max, order, answer, onAnswer }: Props): VNode {
  const { prompt, kind, rule, shuffle } = question;
  const chosen = answer.options;
  const onChange = (options: number[]): void => onAnswer({ type: 'choice', options });
  const toggle = (option: number): void => {
    if (max === undefined) onChange([option]);
    else if (chosen.includes(option)) onChange(chosen.filter((other) => other !== option));
    else onChange([...chosen, option].sort((a, b) => a - b));
  };
  return (
    <fieldset class="choices">
      <legend class="muted">
        <span class="unseen">{prompt} </span>
        {max === undefined ? words.chooseOne : words.chooseUpTo(max)}
        {'seats' in kind && words.seats(kind.seats)}
        {shuffle && words.shuffled}
      </legend>
      {order.map((option) => (
        <Fragment key={option}>
          <label class="choice">
            <input
              type={max === undefined ? 'radio' : 'checkbox'}
              name="choice"
              checked={chosen.includes(option)}
              disabled={chosen.length === max && !chosen.includes(option)}
              onChange={() => toggle(option)}
            />
            <bdi>{names[option]}</bdi>
          </label>
          <Statement name={names[option] ?? ''} text={question.statements?.[option]} />
        </Fragment>
      ))}
      {rule && <p class="hint">{resultWords.rule(rule)}</p>}
      {max !== undefined && (
        <p class="hint" role="status">
          {words.chosen(chosen.length, max)}
        </p>
      )}
    </fieldset>
  );
}

export function Chosen({ names, chosen }: { names: string[]; chosen: number[] }): VNode {
  return (
    <>
      {chosen.map((option) => (
        <p key={option}>
          <bdi>{names[option]}</bdi>
        </p>
      ))}
    </>
  );
}
