import type { Answer, Question } from 'ostraka';
import type { VNode } from 'preact';
import { kindView } from '../kinds/index.ts';
import { orderOf } from './order.ts';

export interface Answering {
  question: Question;
  answer: Answer;
  /** Decides this voter's order of shuffled options. */
  seed: string;
  onAnswer: (answer: Answer) => void;
}

export function AnswerInput({ question, answer, seed, onAnswer }: Answering): VNode {
  const { kind } = question;
  const { Input, options } = kindView(kind);
  const order = orderOf(question, options(kind).length, seed);
  return <Input {...{ question, kind, order, answer, onAnswer }} />;
}
