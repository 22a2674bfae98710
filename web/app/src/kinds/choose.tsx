/** Choosing one option, or several. */
import { Choices, Chosen } from '../voter/Choices.tsx';
import type { AnswerOf, KindOf, KindView } from './view.ts';

function choose<K extends KindOf<'one' | 'upTo'>>(
  maxOf: (kind: K) => number | undefined,
): KindView<K, AnswerOf<'choice'>> {
  return {
    options: (kind) => kind.options,
    blank: { type: 'choice', options: [] },
    Input: (props) => <Choices {...props} names={props.kind.options} max={maxOf(props.kind)} />,
    Given: ({ kind, answer }) => <Chosen names={kind.options} chosen={answer.options} />,
    hasBlt: true,
  };
}

export const one = choose<KindOf<'one'>>(() => undefined);
export const upTo = choose<KindOf<'upTo'>>((kind) => kind.max);
