import type { PollStatus } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Countdown } from '../meeting/Countdown.tsx';
import { isLong, wordingOf } from '../meeting/wording.ts';
import { Deadlines } from '../result/History.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Prose } from '../ui/Prose.tsx';
import { Screen } from '../ui/Screen.tsx';
import { voterWords } from '../words/index.ts';
import { AllQuestions } from './AllQuestions.tsx';
import { isBlank } from './answers.ts';
import { castingWords } from './occasion.ts';
import type { Marking } from './Paper.tsx';

interface Props extends Marking {
  poll: PollStatus;
  skew: number;
  weight: ComponentChildren;
  children: ComponentChildren;
}

/** A short poll in a meeting, on one screen. It has no review, so casting blanks takes a second press. */
export function Motion({
  poll,
  skew,
  weight,
  occasion,
  failure,
  onCast,
  children,
  ...marking
}: Props): VNode {
  const { form, answers } = marking;
  const words = castingWords(occasion);
  const [title, blanks] = [wordingOf(form), answers.filter(isBlank).length];
  const [isWarned, setWarned] = useState(false);
  // The button stays in reach while a long text pushes the answers, and any warning, off the screen.
  const alerts = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (isWarned || failure) alerts.current?.scrollIntoView({ block: 'nearest' });
  }, [isWarned, failure]);
  const cast = (): void => (blanks > 0 && !isWarned ? setWarned(true) : onCast());
  return (
    <div class={isLong(title) ? 'voting long' : 'voting'}>
      <Screen title={title}>
        <Prose text={form.description} />
        <Countdown item={{ putAt: poll.opensAt, closesAt: poll.closesAt }} skew={skew} />
        <Deadlines extensions={[]} outages={poll.outages} />
        {weight}
        <AllQuestions {...marking} heading={title} />
        <p>
          <strong>{words.notCast}</strong> {words.final}
        </p>
        <div ref={alerts}>
          {isWarned && blanks > 0 && (
            <Notice tone="error" title={words.refused}>
              <p>{voterWords.review.blanks(blanks, answers.length)}</p>
            </Notice>
          )}
          <Refused title={words.refused} failure={failure} />
        </div>
        <div class="actions in-reach">
          <button type="button" class="primary" onClick={cast}>
            {words.cast}
          </button>
        </div>
        {children}
      </Screen>
    </div>
  );
}
