import type { Answer, Question } from 'ostraka';
import type { VNode } from 'preact';
import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { voterWords } from '../words/voter.ts';
import { bytesLeft } from './answers.ts';
import { Choices } from './Choices.tsx';
import { Ranking } from './Ranking.tsx';

const words = voterWords.text;

export interface Answering {
  question: Question;
  answer: Answer;
  onAnswer: (answer: Answer) => void;
}

export function AnswerInput({ question, answer, onAnswer }: Answering): VNode | null {
  const { kind } = question;
  if (answer.type === 'choice') {
    return (
      <Choices
        question={question}
        chosen={answer.options}
        onChange={(options) => onAnswer({ type: 'choice', options })}
      />
    );
  }
  if (answer.type === 'ranking' && kind.type === 'ranked') {
    return (
      <Ranking kind={kind} ranks={answer.ranks} onChange={(ranks) => onAnswer({ type: 'ranking', ranks })} />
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
