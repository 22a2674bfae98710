import type { VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { Facts } from '../ui/Facts.tsx';
import { Trouble, Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { usePoll } from '../ui/usePoll.ts';
import { resultWords, voterWords } from '../words/index.ts';
import { Result } from './Result.tsx';
import { Turnout } from './Turnout.tsx';

const { observer } = resultWords;
const { details } = voterWords;

export function ObserverPage({
  backend,
  link,
}: {
  backend: Backend;
  link: { network: string; poll: string };
}): VNode {
  const { status, trouble } = usePoll(backend, link.poll);
  if (!status) return <Waiting failure={trouble} />;
  return (
    <>
      <Trouble trouble={trouble} />
      <Screen title={status.form.title} context={observer.context}>
        {status.form.description && (
          <p class="prose" dir="auto">
            {status.form.description}
          </p>
        )}
        <Turnout status={status} />
        {status.stage === 'closed' ? (
          <Result backend={backend} network={link.network} status={status} />
        ) : (
          status.stage !== 'cancelled' && <p>{observer.later}</p>
        )}
        <Facts
          summary={details.poll}
          facts={[
            [details.pollId, link.poll],
            [details.network, link.network],
          ]}
        />
      </Screen>
    </>
  );
}
