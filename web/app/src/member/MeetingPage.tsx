import { proxy } from 'comlink';
import type { OwnVote, Participation } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { type Failure, failureOf } from '../failure.ts';
import { Amended, Floor, interludeOf } from '../meeting/Floor.tsx';
import { Items } from '../meeting/Items.tsx';
import { MinutesPanel } from '../meeting/MinutesPanel.tsx';
import { labelOf } from '../meeting/naming.ts';
import { Doubts } from '../meeting/Outcome.tsx';
import type { Item, Scene } from '../meeting/scene.ts';
import { roomsOf, useMeetingScene, useSight } from '../meeting/useScene.ts';
import { Holders } from '../register/Holders.tsx';
import { Confirm } from '../ui/Confirm.tsx';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Crashed, Refused, Trouble, Waiting } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { useWakeLock } from '../ui/useWakeLock.ts';
import { Privacy } from '../voter/Privacy.tsx';
import { memberWords as words } from '../words/meeting/index.ts';
import type { MeetingSight, Member } from '../worker/meetings.ts';
import { Arrival, OwnProxies } from './Arrival.tsx';
import { Connections } from './Connections.tsx';
import { Halted } from './Halted.tsx';
import { Receipt } from './Receipt.tsx';
import { Repeated } from './Repeated.tsx';
import { Seated } from './Seated.tsx';
import { useSeat } from './useSeat.ts';
import { useWhole } from './useWhole.ts';

interface Props {
  backend: Backend;
  link: { network: string; register: string; secret: string };
  meeting: string;
  otherVotes: VNode;
}

/** A member's one page for a whole meeting. The verified state alone chooses the screen. */
export function MeetingPage({
  backend,
  link: { network, register, secret },
  meeting,
  otherVotes,
}: Props): VNode {
  const member = { meeting, secret };
  const sight = useSight<MeetingSight>((see) => backend.watchMeeting(meeting, see, true), [meeting]);
  const { own, failure } = useParticipation(backend, member);
  const { whole, start, hasCrashed } = useWhole(backend, register, roomsOf(sight?.status).length > 0);
  const { scene, trouble } = useMeetingScene(network, sight, whole);
  const {
    attendee,
    reached,
    failure: unseated,
  } = useSeat(whole, scene, own, (room, isShort) => backend.report(member, room, isShort));
  const leaving = useAction();
  const isHere = own?.presence === 'here' && scene?.stage === 'open';
  useWakeLock(isHere);
  if (!scene || !own) return <Waiting failure={failure ?? trouble} />;

  const [{ floor }, interlude] = [scene, interludeOf(scene)];
  const attending = whole && attendee && { backend: whole, attendee, scene };
  const votes = (floor && own.votes[floor.number - 1]) ?? [];
  // Whoever has left, or changed devices, can still vote on what was put before that.
  const takesPart = !interlude && votes.length > 0 && (isHere || floor?.phase === 'voting');
  const screen = (): VNode => {
    const stopped = attendee?.stopped ?? unseated;
    if (takesPart && floor?.poll)
      return <Ballots key={floor.number} {...{ backend, scene, votes }} item={floor} poll={floor.poll.id} />;
    if (isHere && stopped) return <Halted failure={stopped} isSeat={attendee !== undefined} />;
    if (attending && (interlude ? isHere : takesPart && floor?.seats?.room.id === attendee.room.id))
      return <Seated {...attending} reached={reached} />;
    const isLate = floor?.phase === 'voting' && own.votes[floor.number - 1]?.length === 0;
    return (
      <>
        <Arrival {...{ scene, own, isLate }} checkIn={() => backend.checkIn(member)} />
        {scene.stage === 'open' && interlude !== 'open' && <Floor scene={scene} />}
        {otherVotes}
      </>
    );
  };
  return (
    <>
      {hasCrashed && <Crashed />}
      {/* A ballot tells of an outage by itself. */}
      {!(takesPart && floor?.poll) && <Trouble trouble={trouble} />}
      {/* An item stays on screen after its close, in place of the arrival that tells of these. */}
      {takesPart && (floor?.poll || attending) && floor?.phase === 'settled' && (
        <OwnProxies scene={scene} own={own} />
      )}
      {takesPart && own.presence === 'elsewhere' && (
        <Notice tone="warning" title={words.elsewhere.title}>
          <p>{words.elsewhere.text}</p>
        </Notice>
      )}
      {screen()}
      <Items
        scene={scene}
        more={(item) => attendee && <Receipt scene={scene} attendee={attendee} item={item} />}
      />
      {scene.stage === 'adjourned' && (
        <MinutesPanel
          scene={scene}
          fetch={async (onProgress) => (await start()).minutes(meeting, onProgress)}
        />
      )}
      <footer class="footnotes">
        {own.number !== undefined && <p class="hint">{words.you(own.number)}</p>}
        {attending && <Connections {...attending} />}
        <details>
          <summary>{words.leave.summary}</summary>
          <Privacy {...words.privacy} />
        </details>
        {isHere && !leaving.busy && (
          <Confirm {...words.going} onConfirm={() => leaving.run(() => backend.leaveMeeting(member))}>
            {words.going.text}
          </Confirm>
        )}
        {leaving.busy && <Busy>{words.checkingIn.text}</Busy>}
        <Refused title={words.checkingIn.unconfirmed} failure={leaving.failure} />
      </footer>
    </>
  );
}

function useParticipation(backend: Backend, member: Member): { own?: Participation; failure?: Failure } {
  const [state, setState] = useState<{ own?: Participation; failure?: Failure }>({});
  useEffect(() => {
    const watching = backend.participate(
      member,
      proxy((own: Participation) => setState({ own })),
    );
    watching.catch((error: unknown) => setState({ failure: failureOf(error) }));
    return () =>
      void watching.then(
        (unwatch) => unwatch(),
        () => undefined,
      );
  }, [member.meeting, member.secret]);
  return state;
}

interface BallotsProps {
  backend: Backend;
  scene: Scene;
  item: Item;
  poll: string;
  votes: OwnVote[];
}

/** A motion that the relays count: the member's own ballot, and one for each proxy. */
function Ballots({ backend, scene, item, poll, votes: [first, ...others] }: BallotsProps): VNode | null {
  const [shown, setShown] = useState(first?.secret ?? '');
  if (!first) return null;
  return (
    <>
      <p class="context">{labelOf(item)}</p>
      <Amended scene={scene} item={item} />
      <Doubts item={item} />
      {item.phase !== 'settled' && <Repeated scene={scene} item={item} />}
      <Holders
        {...{ backend, shown }}
        link={{ network: scene.network, poll, secret: first.secret }}
        origin="made"
        skew={scene.skew}
        place={['', () => undefined]}
        proxies={others.map(({ secret, giver = '' }) => ({ secret, name: giver, origin: 'made' }))}
        onChoose={setShown}
      />
    </>
  );
}
