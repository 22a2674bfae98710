import type { PollStatus } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { Extensions } from '../result/Turnout.tsx';
import { Screen } from '../ui/Screen.tsx';
import { voterWords } from '../words/index.ts';
import { type KeyOrigin, PollPrivacy } from './Privacy.tsx';

const words = voterWords.welcome;

interface Props extends Pick<PollStatus, 'form' | 'closesAt' | 'extensions' | 'ringSize'> {
  origin: KeyOrigin;
  onStart: () => void;
  children?: ComponentChildren;
}

export function Welcome({ form, closesAt, extensions, ringSize, origin, onStart, children }: Props): VNode {
  return (
    <Screen title={form.title} context={words.context}>
      {form.description && (
        <p class="prose" dir="auto">
          {form.description}
        </p>
      )}
      <p class="muted">
        {words.summary(form.questions.length, closesAt)} {form.quorum ? words.quorum(form.quorum) : ''}
      </p>
      <Extensions extensions={extensions} />
      <PollPrivacy origin={origin} ringSize={ringSize} />
      <div class="actions">
        <button type="button" class="primary" onClick={onStart}>
          {words.start}
        </button>
      </div>
      {children}
    </Screen>
  );
}
