import type { Question } from 'ostraka';
import type { VNode } from 'preact';
import { voterWords } from '../words/index.ts';
import { optionsOf } from './answers.ts';

/** What a candidate says, folded under their name. */
export function Statement({ question, option }: { question: Question; option: number }): VNode | null {
  const statement = question.statements?.[option];
  if (!statement) return null;
  return (
    <details class="statement">
      <summary>{voterWords.question.about(optionsOf(question.kind)[option] ?? '')}</summary>
      <p class="prose" dir="auto">
        {statement}
      </p>
    </details>
  );
}
