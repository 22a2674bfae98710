import type { VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { Steps } from '../ui/Steps.tsx';
import { changeWords, voterWords } from '../words/index.ts';

const words = voterWords.sending;
const ROUTE_RELAYS = 3;
/** A ballot leaves by up to this many routes at once. */
const FIRST_COPIES = 4;

/** From the press of the button until the receipt. Nothing here is green or ticked. */
export function Sending({
  state,
  isChange = state.isRecasting,
}: {
  state: VoterState;
  isChange?: boolean;
}): VNode {
  const { poll, ballot, relays } = state;
  const signed = ballot.type === 'sending';
  const attempts = signed ? ballot.attempts : 0;
  const current = signed ? Math.min(attempts, 1) + 1 : 0;
  const hindrance =
    poll.stage === 'closing'
      ? words.closing
      : relays < (signed ? ROUTE_RELAYS : 1) && words.fewRelays(relays);
  return (
    <Screen
      title={isChange ? changeWords.vote.sending : words.title}
      context={poll.form.title}
      tone="pending"
    >
      <p class="lead">
        <strong>{isChange ? changeWords.vote.notYet : words.notYet}</strong>
      </p>
      <Steps steps={words.steps} current={current} />
      <div role="status">
        {hindrance ? (
          <Notice tone="warning">
            <p>{hindrance}</p>
          </Notice>
        ) : (
          <p>{attempts > FIRST_COPIES ? words.again(attempts) : words.usual}</p>
        )}
      </div>
      {signed && <p class="muted">{words.saved}</p>}
    </Screen>
  );
}
