import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Agenda } from '../room/Agenda.tsx';
import { Floor } from '../room/Floor.tsx';
import { MinutesPanel } from '../room/MinutesPanel.tsx';
import { Presence } from '../room/Presence.tsx';
import { type Scene, useRoom } from '../room/scene.ts';
import { loadMembership } from '../storage/membership.ts';
import { loadRoom } from '../storage/organiser.ts';
import { pageAddress } from '../ui/address.ts';
import { Facts } from '../ui/Facts.tsx';
import { Trouble, Waiting } from '../ui/Problem.tsx';
import { QrCode } from '../ui/QrCode.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useTask } from '../ui/useTask.ts';
import { useWakeLock } from '../ui/useWakeLock.ts';
import { projectorWords as words } from '../words/projector.ts';
import { roomWords } from '../words/room.ts';
import { JoinForm } from './JoinForm.tsx';

interface Props {
  backend: Backend;
  link: { network: string; room: string };
  fragment: string;
}

/** The meeting's public link. It takes a member's device back to its seat, unless that is the chair's too. */
export function ProjectorPage(props: Props): VNode {
  const { network, room } = props.link;
  const { scene, trouble } = useRoom(props.backend, room, []);
  const organiser = scene?.status.chair;
  const { value: kept } = useTask(async () => {
    if (!organiser) return undefined;
    // A browser without storage is not the chair's.
    const record = await loadRoom({ network, organiser }, room).catch(() => undefined);
    return { record, membership: record ? undefined : loadMembership(room) };
  }, [organiser]);
  useEffect(() => {
    if (kept?.membership) location.replace(`#${kept.membership}`);
  }, [kept]);

  if (!scene || !kept || kept.membership) return <Waiting failure={trouble} />;
  return (
    <div class="projector">
      <Trouble trouble={trouble} />
      <Hall
        {...props}
        scene={{ ...scene, names: kept.record?.names ?? [] }}
        isChairs={Boolean(kept.record)}
      />
    </div>
  );
}

function Hall({
  backend,
  link,
  fragment,
  scene,
  isChairs,
}: Props & { scene: Scene; isChairs: boolean }): VNode {
  const { status, stage } = scene;
  const isLive = stage !== 'ended';
  useWakeLock(isLive);
  return (
    <Screen title={status.title}>
      <div class={`hall ${stage}`}>
        {isLive && !isChairs && <JoinForm backend={backend} room={link.room} />}
        <Floor scene={scene} />
        <figure class="invitation">
          <QrCode text={`${pageAddress()}#${fragment}`} name={words.join.name} />
          <figcaption>{isLive ? words.join.caption : words.join.ended}</figcaption>
        </figure>
        {isLive && <Presence scene={scene} />}
      </div>
      <div class="foyer">
        {document.fullscreenEnabled && (
          <button type="button" class="full-screen" onClick={showFullScreen}>
            {words.fullScreen}
          </button>
        )}
        <Agenda scene={scene} />
        {stage !== 'gathering' && <MinutesPanel backend={backend} network={link.network} scene={scene} />}
        <Facts
          summary={roomWords.details.summary}
          facts={[
            [roomWords.details.room, link.room],
            [roomWords.details.network, link.network],
          ]}
        />
      </div>
    </Screen>
  );
}

function showFullScreen(): void {
  scrollTo(0, 0);
  document.documentElement.requestFullscreen().catch(() => undefined);
}
