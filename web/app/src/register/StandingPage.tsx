import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { type Holding, loadHolding, saveHolding, saveMembership } from '../storage/membership.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Trouble, Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { useWakeLock } from '../ui/useWakeLock.ts';
import { type KeyOrigin, PollPrivacy } from '../voter/Privacy.tsx';
import { registerWords as words } from '../words/index.ts';
import { Holders } from './Holders.tsx';
import { OwnKey } from './OwnKey.tsx';
import { PollLinks } from './PollLinks.tsx';
import { Proxies } from './Proxies.tsx';
import { useRegister } from './useRegister.ts';

interface Props {
  backend: Backend;
  link: { network: string; register: string; secret: string };
  fragment: string;
  isMadeHere?: boolean;
}

/** One page for all of a register's polls. A place is a poll's id, a colon, and the place within its ballot. */
export function StandingPage({ backend, link, fragment, isMadeHere }: Props): VNode {
  const { network, register, secret } = link;
  const { status, polls, current, trouble, skew } = useRegister(backend, register);
  const [place, go] = usePlace();
  const [holding, setHolding] = useState(() => loadHolding(register, secret));
  const hold = (changes: Partial<Holding>): void => {
    saveHolding(register, secret, { ...holding, ...changes });
    setHolding({ ...holding, ...changes });
  };
  useEffect(() => saveMembership(register, fragment), []);
  useWakeLock(current?.isBrief ?? false);
  // A motion cannot wait. Answers to another poll are kept.
  const motion = current?.isBrief && current.stage === 'open' ? current.id : undefined;
  useEffect(() => {
    if (motion) go('', 'replace');
  }, [motion]);

  if (!status || (status.polls.length > 0 && !current)) return <Waiting failure={trouble} />;
  const [chosen, within = ''] = place.split(':');
  const poll = chosen || current?.id;
  const origin: KeyOrigin = isMadeHere ? 'made' : status.isEnrolled ? 'moved' : 'issued';
  const leave = async (): Promise<void> => {
    saveMembership(register, undefined);
    hold({ proxies: [] });
    location.replace(`#${await backend.publicFragment('register', register)}`);
  };
  const ownKey = isMadeHere && (
    <OwnKey
      backend={backend}
      link={link}
      title={status.title}
      isSaved={holding.isKeySaved}
      onSaved={() => hold({ isKeySaved: true })}
    />
  );
  return (
    <>
      {poll ? (
        <Holders
          key={poll}
          {...{ backend, origin, skew }}
          link={{ network, poll, secret }}
          proxies={holding.proxies}
          place={[within, (next, how) => go(chosen || next ? `${poll}:${next}` : '', how)]}
        />
      ) : (
        <Screen title={words.waiting.title} context={status.title}>
          <Trouble trouble={trouble} />
          <p class="lead">{words.waiting.text}</p>
          {ownKey}
          <PollPrivacy origin={origin} />
        </Screen>
      )}
      <PollLinks polls={polls} shown={poll} onChoose={(id) => go(`${id}:`)} />
      <footer class="footnotes">
        {poll && ownKey}
        <Proxies
          backend={backend}
          link={link}
          proxies={holding.proxies}
          onChange={(proxies) => hold({ proxies })}
        />
        <Confirm
          label={words.leave.label}
          question={words.leave.question}
          yes={words.leave.yes}
          onConfirm={leave}
        >
          {words.leave.text} {isMadeHere && words.leave.keyStays}
        </Confirm>
      </footer>
    </>
  );
}
