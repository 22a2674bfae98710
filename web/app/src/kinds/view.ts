import type { Answer, Count, Kind, Question } from 'ostraka';
import type { VNode } from 'preact';

export type KindOf<T extends Kind['type']> = Kind & { type: T };
export type AnswerOf<T extends Answer['type']> = Answer & { type: T };

export interface InputProps<K extends Kind, A extends Answer> {
  question: Question;
  kind: K;
  /** The options' places in the order that this voter sees. */
  order: number[];
  answer: A;
  onAnswer(answer: A): void;
}

/** A count as it is told. */
export interface Account {
  outcome: string;
  grounds: string;
  figures: VNode;
}

/** What the pages need of a kind of question `K`, which takes answers `A`. */
export interface KindView<K extends Kind = Kind, A extends Answer = Answer> {
  /** The names that answers and results refer to by index. */
  options(kind: K): string[];
  blank: A;
  Input(props: InputProps<K, A>): VNode;
  /** An answer that is not blank, for the voter to check. */
  Given(props: { kind: K; answer: A }): VNode;
  /** What is wrong, if `Input` allows an answer that cannot be cast. */
  complaint?(kind: K, answer: A): string | undefined;
  /** Only if its count is not told as an election's. */
  account?(count: Count): Account | undefined;
  /** Whether its ballots can be saved as a BLT file. */
  hasBlt: boolean;
}
