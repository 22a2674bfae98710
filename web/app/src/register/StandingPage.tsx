import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { amendHolding, loadHolding, saveMembership } from '../storage/membership.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { lazyForMeetings } from '../ui/lazy.tsx';
import { Trouble, Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { useWakeLock } from '../ui/useWakeLock.ts';
import type { KeyOrigin } from '../voter/Privacy.tsx';
import { voterWords, registerWords as words } from '../words/index.ts';
import { arriving, beforeMember, isOpen, meetingBefore } from './current.ts';
import { Holders } from './Holders.tsx';
import { KeyCopy } from './KeyCopy.tsx';
import { MeetingLinks } from './MeetingLinks.tsx';
import { OpenVotes } from './OpenVotes.tsx';
import { PollLinks } from './PollLinks.tsx';
import { useRegister } from './useRegister.ts';
import { WhoseDevice } from './WhoseDevice.tsx';

const MeetingPage = lazyForMeetings(
  async () => (await import('../member/MeetingPage.tsx')).MeetingPage,
  <Waiting />,
);

interface Props {
  backend: Backend;
  link: { network: string; register: string; secret: string };
  fragment: string;
  /** Where the key came from, if the link is an invitation and the key is in this browser's storage. */
  keptKey?: 'made' | 'moved';
}

/** One page for all of a register's polls and meetings. */
export function StandingPage(props: Props): VNode {
  return (
    <WhoseDevice {...props}>
      <Polls {...props} />
    </WhoseDevice>
  );
}

/** Part of the secret tells a proxy's ballot apart in the history, and is far too little to vote with. */
const markOf = (secret: string): string => secret.slice(0, 16);

/** A place is the id of a meeting or a poll, the place within its ballot and the mark of whose that is, with colons between. */
function Polls({ backend, link, keptKey }: Props): VNode {
  const { network, register, secret } = link;
  const { status, polls, trouble, skew } = useRegister(backend, register);
  const [place, go] = usePlace();
  const [holding, setHolding] = useState(() => loadHolding(register, secret));
  const holdProxies = (proxies: string[]): void => {
    amendHolding(register, secret, { proxies });
    setHolding({ ...holding, proxies });
  };
  const [chosen, within = '', mark] = place.split(':');
  const holder = [secret, ...holding.proxies].find((held) => !mark || markOf(held) === mark);
  const [current, arrival] = [beforeMember(polls), arriving(polls)];
  useWakeLock(current?.isBrief ?? false);
  // A motion cannot wait. Answers to another poll are kept.
  useEffect(() => {
    const isAnswering = within !== '' && polls.every((poll) => poll.id !== chosen || isOpen(poll));
    if (arrival && arrival.id !== chosen && (arrival.isBrief || !isAnswering)) go('', 'replace');
  }, [arrival?.id]);

  const meetings = status?.meetings ?? [];
  const sitting = meetings.findLast(({ stage }) => stage === 'open');
  useEffect(() => {
    if (sitting && within === '') go('', 'replace');
  }, [sitting?.id]);
  if (!status || (status.polls.length > 0 && !current)) return <Waiting failure={trouble} />;
  const meeting = chosen
    ? meetings.find(({ id }) => id === chosen)
    : meetingBefore(meetings, polls, Date.now() + skew);
  const poll = meeting ? undefined : chosen || current?.id;
  const origin: KeyOrigin = keptKey ?? (status.isEnrolled ? 'moved' : 'issued');
  const choose = (id: string): void => go(`${id}:`);
  const leave = async (): Promise<void> => {
    saveMembership(register, undefined);
    holdProxies([]);
    location.replace(`#${await backend.publicFragment('register', register)}`);
  };
  const shown = holder ?? secret;
  const isOlderThanKey =
    shown === secret && status.polls.slice(0, holding.pollsBefore ?? 0).includes(poll ?? '');
  return (
    <>
      {meeting ? (
        <MeetingPage
          key={meeting.id}
          {...{ backend, link }}
          meeting={meeting.id}
          otherVotes={<OpenVotes polls={polls} shown="" onChoose={choose} />}
        />
      ) : poll ? (
        <Holders
          key={poll}
          {...{ backend, origin, skew, shown }}
          link={{ network, poll, secret }}
          proxies={holding.proxies.map((held, at) => ({
            secret: held,
            name: words.proxies.other(at + 1),
            origin: origin === 'made' ? 'moved' : origin,
          }))}
          place={[holder ? within : '', (next, how) => go(`${poll}:${next}:${markOf(shown)}`, how)]}
          onChoose={(held) => go(`${poll}::${markOf(held)}`, 'replace')}
          outside={isOlderThanKey ? words.newcomer : words.outsider}
          otherVotes={<OpenVotes polls={polls} shown={poll} onChoose={choose} />}
        />
      ) : (
        <Screen title={words.waiting.title} context={status.title}>
          <Trouble trouble={trouble} />
          <p class="lead">{words.waiting.text}</p>
          <p class="muted">{words.waiting.unknown}</p>
          <p class="muted">{words.waiting.privacy}</p>
          {keptKey && <p>{voterWords.privacy.promise[keptKey]}</p>}
        </Screen>
      )}
      <MeetingLinks meetings={meetings} shown={meeting?.id} onChoose={choose} />
      <PollLinks polls={polls} shown={poll} onChoose={choose} />
      <footer class="footnotes">
        {keptKey && (
          <details>
            <summary>{words.key.summary}</summary>
            <KeyCopy backend={backend} link={link} title={status.title} />
          </details>
        )}
        {holding.proxies.map((held, at) => (
          <button key={held} type="button" onClick={() => holdProxies(holding.proxies.toSpliced(at, 1))}>
            {words.proxies.remove(words.proxies.other(at + 1))}
          </button>
        ))}
        <Confirm
          label={words.leave.label}
          question={words.leave.question}
          yes={words.leave.yes}
          onConfirm={leave}
        >
          {words.leave.text} {keptKey && words.leave.keyStays}
        </Confirm>
      </footer>
    </>
  );
}
