import { Ranking } from '../voter/Ranking.tsx';
import { voterWords } from '../words/index.ts';
import type { AnswerOf, KindOf, KindView } from './view.ts';

export const ranked: KindView<KindOf<'ranked'>, AnswerOf<'ranking'>> = {
  options: (kind) => kind.options,
  blank: { type: 'ranking', ranks: [] },
  Input: ({ answer, onAnswer, ...props }) => (
    <Ranking {...props} ranks={answer.ranks} onChange={(ranks) => onAnswer({ type: 'ranking', ranks })} />
  ),
  Given: ({ kind: { options }, answer: { ranks } }) => {
    const unranked = options.length - ranks.flat().length;
    return (
      <>
        {ranks.flatMap((group, at) =>
          group.map((option) => (
            <p key={option}>
              {`${at + 1}. `}
              <bdi>{options[option]}</bdi>
            </p>
          )),
        )}
        {unranked > 0 && <p class="hint">{voterWords.review.unranked(unranked)}</p>}
      </>
    );
  },
  hasBlt: true,
};
