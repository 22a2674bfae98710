import type { VNode } from 'preact';
import { Waiting } from '../ui/Problem.tsx';
import type { Voting } from '../voter/Ballot.tsx';
import { useVoter } from '../voter/useVoter.ts';
import { type Surroundings, VoterScreens } from '../voter/VoterPage.tsx';
import { registerWords } from '../words/index.ts';

const words = registerWords.proxies;

interface Props extends Voting, Surroundings {
  proxies: string[];
  /** Whose ballot is on screen. */
  shown: string;
  onChoose: (secret: string) => void;
}

/** One poll for a member and for those whose proxy they are, a ballot at a time. */
export function Holders({ proxies, shown, onChoose, ...own }: Props): VNode {
  const secrets = [own.link.secret, ...proxies];
  const votingOf = (secret: string): Voting & Surroundings => ({
    ...own,
    link: { ...own.link, secret },
    origin: secret !== own.link.secret && own.origin === 'made' ? 'moved' : own.origin,
  });
  return (
    <>
      {proxies.length > 0 && (
        <fieldset class="holders" aria-label={words.whose}>
          {secrets.map((secret, at) => (
            <Holder
              key={secret}
              {...votingOf(secret)}
              name={at ? words.other(at) : words.own}
              isShown={secret === shown}
              onChoose={() => onChoose(secret)}
            />
          ))}
        </fieldset>
      )}
      <Shown key={shown} {...votingOf(shown)} />
    </>
  );
}

function Holder({
  backend,
  link,
  name,
  isShown,
  onChoose,
}: Voting & { name: string; isShown: boolean; onChoose: () => void }): VNode {
  const { state } = useVoter(backend, link);
  return (
    <button type="button" aria-pressed={isShown} onClick={onChoose}>
      <strong>{name}</strong> <span class="hint">{state ? words.states[state.ballot.type] : '…'}</span>
    </button>
  );
}

function Shown(voting: Voting & Surroundings): VNode {
  const { state, failure } = useVoter(voting.backend, voting.link);
  return state ? <VoterScreens {...voting} state={state} /> : <Waiting failure={failure} />;
}
