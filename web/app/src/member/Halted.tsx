import type { VNode } from 'preact';
import type { Failure } from '../failure.ts';
import { Reload, Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { memberWords as words } from '../words/meeting/index.ts';

/** Why this page is not in its room. A seat that has stopped casts nothing, whatever the cause. */
export function Halted({ failure, isSeat }: { failure: Failure | undefined; isSeat: boolean }): VNode {
  const code = isSeat && failure?.code !== 'displaced' ? 'damaged' : failure?.code;
  if (code !== 'displaced' && code !== 'damaged' && code !== 'outsider') return <Waiting failure={failure} />;
  return (
    <Screen title={words[code].title} tone="warning">
      <p class="lead">{words[code].text}</p>
      {code !== 'outsider' && <Reload label={code === 'displaced' ? words.displaced.resume : undefined} />}
    </Screen>
  );
}
