import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Floor } from '../meeting/Floor.tsx';
import { useRoomScene } from '../meeting/useScene.ts';
import { loadMembership } from '../storage/membership.ts';
import { OperatorsCard } from '../trust/Operators.tsx';
import { aboutMeeting } from '../trust/sentences.ts';
import { useServers } from '../trust/useServers.ts';
import { Notice } from '../ui/Notice.tsx';
import { Trouble, Waiting } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { memberWords as words } from '../words/meeting/index.ts';
import type { AttendeeSight } from '../worker/rooms.ts';

interface Props {
  backend: Backend;
  link: { network: string; room: string };
  fragment: string;
  /** This device's last state, if it left because another had checked in with the link. */
  left: AttendeeSight | undefined;
  onEnter: () => void;
}

/** Only watches until a person presses, since mail scanners and forgotten devices have links open too. */
export function Door({ backend, link, fragment, left, onEnter }: Props): VNode {
  const { scene, trouble } = useRoomScene(backend, link, []);
  const room = scene?.room?.status;
  const servers = useServers(backend, scene?.stage);
  // Nobody can check in any more, and the member's receipts are inside.
  const hasEnded = scene?.stage === 'adjourned';
  useEffect(() => {
    if (hasEnded) onEnter();
  }, [hasEnded]);
  if (!scene || !room || hasEnded) return <Waiting failure={trouble} />;

  const isElsewhere = left !== undefined && room.present.includes(left.member);
  const earlier = loadMembership(room.id);
  const { title, text, enter } = isElsewhere ? words.elsewhere : words.door;
  return (
    <>
      <Trouble trouble={trouble} />
      <Screen title={title} context={scene.title} {...(isElsewhere && { tone: 'warning' })}>
        <p class="lead">{text}</p>
        {isElsewhere && !left.canTakeOver && <p>{words.elsewhere.spent}</p>}
        {earlier && earlier !== fragment && (
          <Notice tone="warning" title={words.another.title}>
            <p>{words.another.text}</p>
            <button type="button" onClick={() => location.replace(`#${earlier}`)}>
              {words.another.back}
            </button>
          </Notice>
        )}
        <div class="actions">
          <button type="button" class="primary" onClick={onEnter}>
            {enter}
          </button>
        </div>
      </Screen>
      {scene.floor && <Floor scene={scene} />}
      {servers && <OperatorsCard sentences={aboutMeeting(servers, room)} />}
    </>
  );
}
