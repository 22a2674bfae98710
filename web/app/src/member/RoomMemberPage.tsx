import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Floor } from '../meeting/Floor.tsx';
import { Items } from '../meeting/Items.tsx';
import { MinutesPanel } from '../meeting/MinutesPanel.tsx';
import { sceneOfRoom } from '../meeting/scene.ts';
import { useTimed } from '../meeting/useScene.ts';
import { loadMembership, saveMembership } from '../storage/membership.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useWakeLock } from '../ui/useWakeLock.ts';
import { Privacy } from '../voter/Privacy.tsx';
import { meetingWords, memberWords as words } from '../words/meeting/index.ts';
import type { AttendeeSight } from '../worker/rooms.ts';
import { Connections } from './Connections.tsx';
import { Door } from './Door.tsx';
import { Halted } from './Halted.tsx';
import { Lobby } from './Lobby.tsx';
import { Receipt } from './Receipt.tsx';
import { Seated } from './Seated.tsx';
import { useAttendee } from './useAttendee.ts';
import { useShortfall } from './useSeat.ts';

interface Props {
  backend: Backend;
  link: { network: string; room: string; secret: string };
  fragment: string;
}

/** A member's link to a room that stands alone. A device that has checked in with it carries on without a press. */
export function RoomMemberPage(props: Props): VNode {
  const { backend, link, fragment } = props;
  const [isIn, setIn] = useState(() => loadMembership(link.room) === fragment);
  const [left, setLeft] = useState<AttendeeSight>();
  if (!isIn) return <Door {...{ backend, link, fragment, left }} onEnter={() => setIn(true)} />;
  const leave = (attendee: AttendeeSight): void => {
    if (loadMembership(link.room) === fragment) saveMembership(link.room, undefined);
    setLeft(attendee);
    setIn(false);
  };
  return <Inside {...props} isTakingOver={left !== undefined} onLeft={leave} />;
}

interface InsideProps extends Props {
  isTakingOver: boolean;
  onLeft: (attendee: AttendeeSight) => void;
}

function Inside({ backend, link, fragment, isTakingOver, onLeft }: InsideProps): VNode {
  const { network, room } = link;
  const { attendee, failure } = useAttendee(backend, link, isTakingOver);
  const scene = useTimed(attendee && sceneOfRoom(attendee.room, { network, skew: attendee.skew, names: [] }));
  const [hasEnded, reached] = [attendee?.room.isAdjourned, useShortfall(attendee)];
  useWakeLock(hasEnded === false && !attendee?.stopped);
  useEffect(() => {
    if (attendee?.hasLeft) onLeft(attendee);
    else if (attendee) saveMembership(room, hasEnded ? undefined : fragment);
  }, [hasEnded, attendee?.hasLeft]);
  if (!attendee || !scene || attendee.hasLeft) return <Halted failure={failure} isSeat={false} />;
  if (attendee.stopped) return <Halted failure={attendee.stopped} isSeat />;
  const attending = { backend, attendee, scene };
  const forget = async (): Promise<void> => {
    saveMembership(room, undefined);
    location.replace(`#${await backend.publicFragment('meeting', room)}`);
  };
  return (
    <>
      <Trouble trouble={attendee.trouble} />
      {hasEnded ? (
        <Screen title={meetingWords.floor.adjourned.title} context={scene.title}>
          <p class="lead">{words.ended}</p>
        </Screen>
      ) : attendee.isSeated ? (
        <Seated {...attending} reached={reached} />
      ) : (
        <>
          <Lobby {...attending} />
          {scene.floor && <Floor scene={scene} />}
        </>
      )}
      <Items scene={scene} more={(item) => <Receipt {...attending} item={item} />} />
      {hasEnded && <MinutesPanel scene={scene} fetch={() => backend.roomMinutes(room)} />}
      <footer class="footnotes">
        <p class="hint">{words.you(attendee.member)}</p>
        <Connections {...attending} />
        <details>
          <summary>{words.leave.summary}</summary>
          <Privacy {...words.privacy} />
          <Confirm
            label={words.leave.label}
            question={words.leave.question}
            yes={words.leave.yes}
            onConfirm={forget}
          >
            {words.leave.text}
          </Confirm>
        </details>
      </footer>
    </>
  );
}
