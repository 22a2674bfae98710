import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import type { Failure } from '../failure.ts';
import { Agenda } from '../room/Agenda.tsx';
import { Floor } from '../room/Floor.tsx';
import { MinutesPanel } from '../room/MinutesPanel.tsx';
import { useScene } from '../room/scene.ts';
import { saveMembership } from '../storage/membership.ts';
import { Reload, Trouble, Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useWakeLock } from '../ui/useWakeLock.ts';
import { roomWords, memberWords as words } from '../words/index.ts';
import { Footnotes } from './Footnotes.tsx';
import { Lobby } from './Lobby.tsx';
import { Receipt } from './Receipt.tsx';
import { Seated } from './Seated.tsx';
import { useSeat } from './useSeat.ts';

interface Props {
  backend: Backend;
  link: { network: string; room: string; secret: string };
  fragment: string;
}

/** One page for the whole meeting. The verified state alone chooses the screen. */
export function MemberPage({ backend, link, fragment }: Props): VNode {
  const { seat, failure } = useSeat(backend, link);
  const scene = useScene(seat && { ...seat, status: seat.room }, []);
  const hasEnded = seat?.room.isAdjourned;
  useWakeLock(hasEnded === false && !seat?.stopped);
  useEffect(() => {
    if (hasEnded !== undefined) saveMembership(link.room, hasEnded ? undefined : fragment);
  }, [hasEnded]);

  if (!seat || !scene) return <Halted failure={failure} />;
  if (seat.stopped) return <Halted failure={seat.stopped} />;
  const attending = { backend, seat, scene };
  return (
    <>
      <Trouble trouble={seat.trouble} />
      {hasEnded ? (
        <Screen title={roomWords.floor.ended.title} context={seat.room.title}>
          <p class="lead">{words.ended}</p>
        </Screen>
      ) : seat.isSeated ? (
        <Seated {...attending} />
      ) : (
        <>
          <Lobby {...attending} />
          {scene.item && <Floor scene={scene} />}
        </>
      )}
      <Agenda scene={scene} more={(item) => <Receipt seat={seat} item={item} />} />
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
