import { changeWords, voterWords } from '../words/index.ts';

/** The `only` ballot of a version 1 poll, a `first` that can be changed, or a `change`. */
export type Occasion = 'only' | 'first' | 'change';

/** What stands around the button that casts. */
export function castingWords(
  occasion: Occasion = 'only',
): Record<'notCast' | 'final' | 'cast' | 'refused', string> {
  const { review } = voterWords;
  const { vote } = changeWords;
  if (occasion === 'change') return { ...vote, final: vote.replaces };
  return occasion === 'first' ? { ...review, final: vote.allowed } : review;
}
