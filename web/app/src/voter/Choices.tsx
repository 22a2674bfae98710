import type { Question } from 'ostraka';
import { Fragment, type VNode } from 'preact';
import { resultWords, voterWords } from '../words/index.ts';
import { optionsOf } from './answers.ts';
import { Statement } from './Statement.tsx';

const words = voterWords.question;

interface Props {
  question: Question;
  order: number[];
  chosen: number[];
  onChange: (chosen: number[]) => void;
}

export function Choices({ question, order, chosen, onChange }: Props): VNode {
  const { prompt, kind, rule, shuffle } = question;
  const names = optionsOf(kind);
  const max = kind.type === 'upTo' ? kind.max : undefined;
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
          <Statement question={question} option={option} />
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
