import type { VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { Result } from '../result/Result.tsx';
import { Turnout } from '../result/Turnout.tsx';
import { Trouble, Waiting } from '../ui/Problem.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { Ballot, type Voting } from './Ballot.tsx';
import { Details } from './Details.tsx';
import { Sending } from './Sending.tsx';
import { type Outside, Standing } from './Standing.tsx';
import { useVoter } from './useVoter.ts';

/** For a link that is for one poll. */
export function VoterPage({ backend, link }: Pick<Voting, 'backend' | 'link'>): VNode {
  const [{ state, failure }, place] = [useVoter(backend, link), usePlace()];
  if (!state) return <Waiting failure={failure} />;
  return <VoterScreens {...{ backend, link, place, state }} origin="issued" skew={0} />;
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
}: Voting & Surroundings & { state: VoterState }): VNode {
  const { backend, link, state } = props;
  const { poll, ballot } = state;
  return (
    <>
      <Trouble trouble={state.trouble} />
      {ballot.type === 'unused' && poll.stage === 'open' ? (
        <Ballot {...props} />
      ) : ballot.type === 'sending' ? (
        <Sending state={state} />
      ) : (
        <>
          <Standing state={state} outside={outside} />
          {otherVotes}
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
