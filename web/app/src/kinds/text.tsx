import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { voterWords } from '../words/index.ts';
import type { AnswerOf, KindOf, KindView } from './view.ts';

const words = voterWords.text;

export const text: KindView<KindOf<'text'>, AnswerOf<'text'>> = {
  options: () => [],
  blank: { type: 'text', text: '' },
  Input: ({ kind, answer, onAnswer }) => (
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
  ),
  Given: ({ answer }) => (
    <p class="prose" dir="auto">
      {answer.text}
    </p>
  ),
  complaint: (kind, answer) => {
    const left = bytesLeft(answer.text, kind.maxBytes);
    return left < 0 ? words.room(left) : undefined;
  },
  hasBlt: false,
};

/** Negative when the text is too long. */
function bytesLeft(text: string, maxBytes: number): number {
  return maxBytes - new TextEncoder().encode(text).length;
}
