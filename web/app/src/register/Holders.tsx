import type { BallotState } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Waiting } from '../ui/Problem.tsx';
import type { Voting } from '../voter/Ballot.tsx';
import { useVoter } from '../voter/useVoter.ts';
import { type Surroundings, VoterScreens } from '../voter/VoterPage.tsx';
import { registerWords } from '../words/index.ts';

const words = registerWords.proxies;

/** A vote that this device casts for someone else. */
export interface ProxyVote {
  secret: string;
  name: string;
  origin: Voting['origin'];
}

interface Props extends Voting, Surroundings {
  proxies: ProxyVote[];
  /** Whose ballot is on screen. */
  shown: string;
  onChoose: (secret: string) => void;
}

/** One poll for a member and for those whose proxy they are, a ballot at a time. */
export function Holders({ proxies, shown, onChoose, ...own }: Props): VNode {
  const [states, setStates] = useState<Record<string, BallotState['type'] | 'over'>>({});
  const all = [{ secret: own.link.secret, name: words.own, origin: own.origin }, ...proxies];
  const votingOf = (secret: string): Voting & Surroundings => ({
    ...own,
    link: { ...own.link, secret },
    origin: all.find((each) => each.secret === secret)?.origin ?? own.origin,
  });
  // So that nobody takes the first receipt for the end of it.
  const next =
    states[shown] && states[shown] !== 'unused' && all.find(({ secret }) => states[secret] === 'unused');
  return (
    <>
      {proxies.length > 0 && (
        <fieldset class="holders" aria-label={words.whose}>
          {all.map(({ secret, name }) => (
            <Holder
              key={secret}
              {...votingOf(secret)}
              name={name}
              isShown={secret === shown}
              onChoose={() => onChoose(secret)}
              onState={(state) => setStates((old) => ({ ...old, [secret]: state }))}
            />
          ))}
        </fieldset>
      )}
      {next && (
        <div class="actions">
          <button type="button" class="primary" onClick={() => onChoose(next.secret)}>
            {words.next(next.name)}
          </button>
        </div>
      )}
      <Shown key={shown} {...votingOf(shown)} />
    </>
  );
}

interface HolderProps extends Voting {
  name: string;
  isShown: boolean;
  onChoose: () => void;
  onState: (state: BallotState['type'] | 'over') => void;
}

function Holder({ backend, link, name, isShown, onChoose, onState }: HolderProps): VNode {
  const { state } = useVoter(backend, link);
  const standing = state && (state.poll.stage === 'open' ? state.ballot.type : 'over');
  useEffect(() => standing && onState(standing), [standing]);
  return (
    <button type="button" aria-pressed={isShown} onClick={onChoose}>
      <strong dir="auto">{name}</strong>
      <span class="hint">{state ? words.states[state.ballot.type] : '…'}</span>
    </button>
  );
}

function Shown(voting: Voting & Surroundings): VNode {
  const { state, failure } = useVoter(voting.backend, voting.link);
  return state ? <VoterScreens {...voting} state={state} /> : <Waiting failure={failure} />;
}
