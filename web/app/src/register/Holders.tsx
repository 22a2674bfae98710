import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Waiting } from '../ui/Problem.tsx';
import type { Voting } from '../voter/Ballot.tsx';
import { useVoter } from '../voter/useVoter.ts';
import { VoterScreens } from '../voter/VoterPage.tsx';
import { registerWords } from '../words/index.ts';

const words = registerWords.proxies;

/** One poll for a member and for those whose proxy they are, a ballot at a time. */
export function Holders({ proxies, ...own }: Voting & { proxies: string[] }): VNode {
  const [chosen, setChosen] = useState(own.link.secret);
  const secrets = [own.link.secret, ...proxies];
  const shown = secrets.includes(chosen) ? chosen : own.link.secret;
  const votingOf = (secret: string): Voting => ({
    ...own,
    link: { ...own.link, secret },
    origin: secret !== own.link.secret && own.origin === 'made' ? 'moved' : own.origin,
  });
  const choose = (secret: string): void => {
    setChosen(secret);
    own.place[1]('', 'replace');
  };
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
              onChoose={() => choose(secret)}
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

function Shown(voting: Voting): VNode {
  const { state, failure } = useVoter(voting.backend, voting.link);
  return state ? (
    <VoterScreens {...voting} state={state} whyOutside={registerWords.outsider} />
  ) : (
    <Waiting failure={failure} />
  );
}
