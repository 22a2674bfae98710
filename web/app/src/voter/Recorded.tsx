import type { VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { changeWords, voterWords } from '../words/index.ts';

const [words, { recorded }] = [changeWords.vote, voterWords];
const MAX_RECASTS = 8;

interface Props {
  state: VoterState;
  /** Voting closed during a change. */
  isMissed: boolean;
  onChange: (() => void) | undefined;
}

/** The receipt of a poll in which a vote can be changed. */
export function Recorded({ state: { poll, signedHere, recastsLeft }, isMissed, onChange }: Props): VNode {
  const context = poll.form.title;
  if (isMissed) {
    return (
      <Screen title={words.missed.title} context={context} tone="warning">
        <p class="lead">{words.missed.text}</p>
      </Screen>
    );
  }
  const isOpen = poll.stage === 'open';
  return (
    <Screen title={recorded.title} context={context} tone="done">
      <p class="lead">{words.recorded}</p>
      {isOpen && recastsLeft < MAX_RECASTS && (
        <Notice tone="done">
          <p>{words.changed}</p>
        </Notice>
      )}
      {!signedHere && <p>{recorded.earlier}</p>}
      {isOpen && <p>{words.left(recastsLeft)}</p>}
      {onChange && (
        <div class="actions">
          <button type="button" onClick={onChange}>
            {words.start}
          </button>
        </div>
      )}
      {isOpen && <p class="muted">{recorded.stay}</p>}
    </Screen>
  );
}
