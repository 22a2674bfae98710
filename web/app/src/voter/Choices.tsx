import type { Question } from 'ostraka';
import type { VNode } from 'preact';
import { voterWords } from '../words/voter.ts';
import { optionsOf } from './answers.ts';

const words = voterWords.question;

interface Props {
  question: Question;
  chosen: number[];
  onChange: (chosen: number[]) => void;
}

export function Choices({ question: { prompt, kind }, chosen, onChange }: Props): VNode {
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
      </legend>
      {optionsOf(kind).map((name, option) => (
        <label key={name} class="choice">
          <input
            type={max === undefined ? 'radio' : 'checkbox'}
            name="choice"
            checked={chosen.includes(option)}
            disabled={chosen.length === max && !chosen.includes(option)}
            onChange={() => toggle(option)}
          />
          <bdi>{name}</bdi>
        </label>
      ))}
      {max !== undefined && (
        <p class="hint" role="status">
          {words.chosen(chosen.length, max)}
        </p>
      )}
    </fieldset>
  );
}
