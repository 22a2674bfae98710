import type { Answer, Question } from 'ostraka';
import type { VNode } from 'preact';
import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { voterWords } from '../words/index.ts';
import { bytesLeft, optionsOf } from './answers.ts';
import { Choices } from './Choices.tsx';
import { orderOf } from './order.ts';
import { Ranking } from './Ranking.tsx';

const words = voterWords.text;

export interface Answering {
  question: Question;
  answer: Answer;
  /** Decides this voter's order of shuffled options. */
  seed: string;
  onAnswer: (answer: Answer) => void;
}

export function AnswerInput({ question, answer, seed, onAnswer }: Answering): VNode | null {
  const { kind } = question;
  const order = orderOf(question, optionsOf(kind).length, seed);
  if (answer.type === 'choice') {
    return (
      <Choices
        question={question}
        order={order}
        chosen={answer.options}
        onChange={(options) => onAnswer({ type: 'choice', options })}
      />
    );
  }
  if (answer.type === 'ranking' && kind.type === 'ranked') {
    return (
      <Ranking
        question={question}
        order={order}
        kind={kind}
        ranks={answer.ranks}
        onChange={(ranks) => onAnswer({ type: 'ranking', ranks })}
      />
    );
  }
  if (answer.type !== 'text' || kind.type !== 'text') return null;
  return (
    <>
      <Notice>
        <p>{words.warning}</p>
      </Notice>
      <Field
        type="lines"
        secret
        label={words.label}
        hint={words.room(bytesLeft(answer.text, kind.maxBytes))}
        value={answer.text}
        onChange={(text) => onAnswer({ type: 'text', text })}
      />
    </>
  );
}
