import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { Failure } from '../failure.ts';
import { Agenda } from '../room/Agenda.tsx';
import { Floor } from '../room/Floor.tsx';
import { MinutesPanel } from '../room/MinutesPanel.tsx';
import { useScene } from '../room/scene.ts';
import { loadMembership, saveMembership } from '../storage/membership.ts';
import { Reload, Trouble, Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useWakeLock } from '../ui/useWakeLock.ts';
import { roomWords, memberWords as words } from '../words/index.ts';
import type { AttendeeSight } from '../worker/rooms.ts';
import { Door } from './Door.tsx';
import { Footnotes } from './Footnotes.tsx';
import { Lobby } from './Lobby.tsx';
import { Receipt } from './Receipt.tsx';
import { Seated } from './Seated.tsx';
import { useAttendee } from './useAttendee.ts';

interface Props {
  backend: Backend;
  link: { network: string; room: string; secret: string };
  fragment: string;
}

/** One page for the whole meeting. A device that has checked in with this link carries on without a press. */
export function MemberPage(props: Props): VNode {
  const { backend, link, fragment } = props;
  const [isIn, setIn] = useState(() => loadMembership(link.room) === fragment);
  const [left, setLeft] = useState<AttendeeSight>();
  if (!isIn) return <Door {...{ backend, fragment, left }} room={link.room} onEnter={() => setIn(true)} />;
  const leave = (attendee: AttendeeSight): void => {
    if (loadMembership(link.room) === fragment) saveMembership(link.room, undefined);
    setLeft(attendee);
    setIn(false);
  };
  return <Meeting {...props} isTakingOver={left !== undefined} onLeft={leave} />;
}

interface MeetingProps extends Props {
  isTakingOver: boolean;
  onLeft: (attendee: AttendeeSight) => void;
}

/** The verified state alone chooses the screen. */
function Meeting({ backend, link, fragment, isTakingOver, onLeft }: MeetingProps): VNode {
  const { attendee, failure } = useAttendee(backend, link, isTakingOver);
  const scene = useScene(attendee && { ...attendee, status: attendee.room }, []);
  const hasEnded = attendee?.room.isAdjourned;
  useWakeLock(hasEnded === false && !attendee?.stopped);
  useEffect(() => {
    if (attendee?.hasLeft) onLeft(attendee);
    else if (attendee) saveMembership(link.room, hasEnded ? undefined : fragment);
  }, [hasEnded, attendee?.hasLeft]);

  if (!attendee || !scene || attendee.hasLeft) return <Halted failure={failure} />;
  // A seat that stops casts nothing, whatever the cause.
  if (attendee.stopped)
    return (
      <Halted
        failure={
          attendee.stopped.code === 'displaced' ? attendee.stopped : { ...attendee.stopped, code: 'damaged' }
        }
      />
    );
  const attending = { backend, attendee, scene };
  return (
    <>
      <Trouble trouble={attendee.trouble} />
      {hasEnded ? (
        <Screen title={roomWords.floor.ended.title} context={attendee.room.title}>
          <p class="lead">{words.ended}</p>
        </Screen>
      ) : attendee.isSeated ? (
        <Seated {...attending} />
      ) : (
        <>
          <Lobby {...attending} />
          {scene.item && <Floor scene={scene} />}
        </>
      )}
      <Agenda scene={scene} more={(item) => <Receipt attendee={attendee} item={item} />} />
      {hasEnded && <MinutesPanel backend={backend} network={link.network} scene={scene} />}
      <Footnotes {...attending} network={link.network} />
    </>
  );
}

function Halted({ failure }: { failure: Failure | undefined }): VNode {
  const code = failure?.code;
  if (code !== 'displaced' && code !== 'damaged' && code !== 'outsider') return <Waiting failure={failure} />;
  return (
    <Screen title={words[code].title} tone="warning">
      <p class="lead">{words[code].text}</p>
      {code !== 'outsider' && <Reload label={code === 'displaced' ? words.displaced.resume : undefined} />}
    </Screen>
  );
}
