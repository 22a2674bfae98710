import { proxy } from 'comlink';
import type { Link, VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { Failure } from '../failure.ts';
import { Result } from '../result/Result.tsx';
import { Turnout } from '../result/Turnout.tsx';
import { marksKey, saveMarks } from '../storage/marks.ts';
import { Trouble, Waiting } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import { Ballot } from './Ballot.tsx';
import { Details } from './Details.tsx';
import { Sending } from './Sending.tsx';
import { Standing } from './Standing.tsx';

interface Props {
  backend: Backend;
  link: Extract<Link, { role: 'voter' }>;
}

/** Chooses the screen from the verified state alone, so nothing that the voter does can show a receipt. */
export function VoterPage({ backend, link }: Props): VNode {
  const [state, setState] = useState<VoterState>();
  const [trouble, setTrouble] = useState<Failure>();
  const entry = useTask(() => backend.enter(link, proxy(setState), proxy(setTrouble)), [backend, link]);

  const key = marksKey(link);
  const unsigned = state?.ballot.type === 'unused';
  const over = state && (!unsigned || !['scheduled', 'open'].includes(state.poll.stage));
  useEffect(() => {
    if (over) saveMarks(key, undefined);
  }, [over, key]);

  if (!state || !entry.value) return <Waiting failure={entry.failure ?? trouble} />;
  const { poll, ballot } = state;
  const voting = unsigned && poll.stage === 'open';
  if (voting && !entry.value.canStore) {
    return <Waiting failure={{ code: 'no-storage', message: 'IndexedDB or Web Locks are unavailable' }} />;
  }
  return (
    <>
      <Trouble trouble={state.trouble} />
      {voting ? (
        <Ballot backend={backend} state={state} network={link.network} marksKey={key} />
      ) : ballot.type === 'sending' ? (
        <Sending state={state} />
      ) : (
        <>
          <Standing state={state} />
          <Details state={state} network={link.network} />
          <Turnout status={poll} />
          {poll.stage === 'closed' && (
            <Result
              backend={backend}
              network={link.network}
              status={poll}
              receipt={ballot.type === 'recorded' ? ballot.receipt.ballot : undefined}
            />
          )}
        </>
      )}
    </>
  );
}
