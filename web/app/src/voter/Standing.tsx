import type { VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { voterWords as words } from '../words/index.ts';

export interface Outside {
  title: string;
  text: string;
}

/** Where the voter stands when there is nothing for them to do. */
export function Standing({
  state: { poll, ballot, signedHere },
  outside = words.outsider,
}: {
  state: VoterState;
  /** Why the key is not on the roll. */
  outside: Outside | undefined;
}): VNode {
  const context = poll.form.title;
  const traced = 'traced' in ballot && ballot.traced && (
    <Notice tone="error" title={words.traced.title}>
      <p>{words.traced.text}</p>
    </Notice>
  );
  if (poll.stage === 'cancelled') {
    return (
      <Screen title={words.cancelled.title} context={context} tone="warning">
        <p class="lead">{words.cancelled.text}</p>
      </Screen>
    );
  }
  if (ballot.type === 'recorded') {
    return (
      <Screen title={words.recorded.title} context={context} tone="done">
        {traced}
        <p class="lead">{words.recorded.text}</p>
        {!signedHere && <p>{words.recorded.earlier}</p>}
        {poll.stage === 'open' && <p class="muted">{words.recorded.stay}</p>}
      </Screen>
    );
  }
  if (ballot.type === 'elsewhere') {
    return (
      <Screen title={words.elsewhere.title} context={context} tone="warning">
        {traced}
        <p class="lead">{words.elsewhere.text}</p>
        {!traced && (
          <p>
            {words.elsewhere.ifYou} <strong>{words.elsewhere.ifNot}</strong>
          </p>
        )}
      </Screen>
    );
  }
  if (ballot.type === 'unused' && poll.stage === 'scheduled') {
    return (
      <Screen title={words.scheduled.title} context={context}>
        <p class="lead">{words.scheduled.text(poll.opensAt)}</p>
      </Screen>
    );
  }
  const { title, text } =
    ballot.type === 'outsider' ? outside : ballot.type === 'missed' ? words.missed : words.late;
  return (
    <Screen title={title} context={context} tone="warning">
      <p class="lead">{text}</p>
    </Screen>
  );
}
