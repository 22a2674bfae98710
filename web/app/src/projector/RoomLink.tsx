import type { VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { MinutesPanel } from '../meeting/MinutesPanel.tsx';
import { useRoomScene } from '../meeting/useScene.ts';
import { OperatorsCard } from '../trust/Operators.tsx';
import { aboutMeeting } from '../trust/sentences.ts';
import { useServers } from '../trust/useServers.ts';
import { Waiting } from '../ui/Problem.tsx';
import { JoinForm } from './JoinForm.tsx';
import { Projector } from './Projector.tsx';
import { useStaying } from './useStaying.ts';

interface Props {
  backend: Backend;
  link: { network: string; room: string };
  fragment: string;
}

/** The public link of a room that stands alone. */
export function RoomLink({ backend, link, fragment }: Props): VNode {
  const { scene: bare, trouble } = useRoomScene(backend, link, []);
  const room = bare?.room?.status;
  const [kept, servers] = [
    useStaying(link.network, room?.chair, link.room),
    useServers(backend, bare?.items.length),
  ];
  if (!bare || !room || !kept) return <Waiting failure={trouble} />;
  const scene = { ...bare, names: kept.issued?.names ?? [] };
  return (
    <Projector
      {...{ backend, fragment, scene, trouble }}
      join={!kept.issued && <JoinForm backend={backend} id={room.id} />}
    >
      {room.agenda.length > 0 && <MinutesPanel scene={scene} fetch={() => backend.roomMinutes(room.id)} />}
      {servers && <OperatorsCard sentences={aboutMeeting(servers, room)} />}
    </Projector>
  );
}
