import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Failure } from '../failure.ts';
import { keepPages } from '../offline/keep.ts';
import { Result } from '../result/LazyResult.ts';
import { Officials } from '../result/Officials.tsx';
import { Turnout } from '../result/Turnout.tsx';
import { Fingerprint } from '../ui/Fingerprint.tsx';
import { Trouble, Waiting } from '../ui/Problem.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { useTask } from '../ui/useTask.ts';
import { problemWords } from '../words/index.ts';
import type { PageState } from '../worker/voters.ts';
import { Ballot, type Voting } from './Ballot.tsx';
import { Details } from './Details.tsx';
import { Retiring } from './Retirement.tsx';
import { Sending } from './Sending.tsx';
import { type Outside, Standing } from './Standing.tsx';
import { useChange } from './useChange.ts';
import { useVoter } from './useVoter.ts';

/** For a link that is for one poll. */
export function VoterPage({ backend, link }: Pick<Voting, 'backend' | 'link'>): VNode {
  const [{ state, failure }, place] = [useVoter(backend, link), usePlace()];
  const { value: provisional } = useTask(() => backend.provisional(link.poll), [backend, link.poll]);
  const hasHeard = Boolean(state ?? failure);
  // Any sooner, it would share a slow link with the ring.
  useEffect(() => {
    if (hasHeard) keepPages();
  }, [hasHeard]);
  const isStopped = failure && !problemWords.passing[failure.code];
  const shown = state ?? (isStopped ? undefined : provisional);
  if (!shown) return <Waiting failure={failure} />;
  const trouble = state ? undefined : failure;
  return <VoterScreens {...{ backend, link, place, trouble }} state={shown} origin="issued" skew={0} />;
}

/** What a page for many polls adds, where the voter has nothing to do. */
export interface Surroundings {
  outside?: Outside;
  otherVotes?: VNode;
}

/** Chooses the screen from the verified state alone, so nothing that the voter does can show a receipt. */
export function VoterScreens({
  outside,
  otherVotes,
  ...props
}: Voting & Surroundings & { state: PageState; trouble?: Failure | undefined }): VNode {
  const { backend, link, state, trouble = state.trouble } = props;
  const { poll, ballot } = state;
  const { replaces, isMissed, begin, abandon } = useChange(link, state);
  const change = (): void => {
    begin?.();
    props.place[1](poll.isBrief ? '' : 'ask/0', 'replace');
  };
  return (
    <>
      <Trouble trouble={trouble} />
      <Retiring state={state} />
      {ballot.type === 'unused' && poll.stage === 'open' ? (
        <Ballot {...props} />
      ) : replaces ? (
        <Ballot key={replaces} {...props} change={{ replaces, abandon }} />
      ) : ballot.type === 'sending' ? (
        <Sending state={state} />
      ) : (
        <>
          <Standing state={state} outside={outside} isChangeMissed={isMissed} onChange={begin && change} />
          {otherVotes}
          <Fingerprint backend={backend} status={poll} />
          <Details state={state} network={link.network} />
          <Turnout status={poll}>
            <Officials network={link.network} status={poll} />
          </Turnout>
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
