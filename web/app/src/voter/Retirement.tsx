/** What a link says when the organiser replaces or withdraws it. */
import type { VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { changeWords } from '../words/index.ts';

const words = changeWords.link;

const canStillVote = ({ poll: { stage } }: VoterState): boolean => stage === 'scheduled' || stage === 'open';

/** Between the organiser's request and the step that carries it out. */
export function Retiring({ state }: { state: VoterState }): VNode | null {
  const { retirement } = state;
  if (!retirement || retirement.retiredAt !== undefined || !canStillVote(state)) return null;
  return (
    <Notice tone="warning" title={words.pending.title}>
      <p>{words.pending.text(retirement.requestedAt, retirement.isReplaced)}</p>
    </Notice>
  );
}

export function Retired(props: { title: string; retirement: NonNullable<VoterState['retirement']> }): VNode {
  const { requestedAt, retiredAt = requestedAt, isReplaced, wasStruck } = props.retirement;
  const { title, text } = isReplaced ? words.replaced : words.removed;
  return (
    <Screen title={title} context={props.title} tone="warning">
      <p class="lead">{text(retiredAt)}</p>
      <p>{wasStruck ? <strong>{words.struck}</strong> : words.unused}</p>
      <p class="muted">{words.unexpected}</p>
    </Screen>
  );
}

/** The new link, until the old one is retired. */
export function Awaited({ state }: { state: VoterState }): VNode {
  const isWaiting = canStillVote(state);
  const { title, text } = isWaiting ? words.awaited : words.lapsed;
  return (
    <Screen title={title} context={state.poll.form.title} tone={isWaiting ? 'pending' : 'warning'}>
      <p class="lead">{text}</p>
    </Screen>
  );
}
