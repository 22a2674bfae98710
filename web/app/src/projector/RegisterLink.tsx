import type { RegisterStatus } from 'ostraka';
import type { VNode } from 'preact';
import type { Backend } from '../backend.ts';
import type { Failure } from '../failure.ts';
import { MinutesPanel } from '../meeting/MinutesPanel.tsx';
import { type Scene, sceneOfPoll } from '../meeting/scene.ts';
import { useMeetingScene, useSight, useTimed } from '../meeting/useScene.ts';
import { meetingBefore } from '../register/current.ts';
import { MeetingLinks } from '../register/MeetingLinks.tsx';
import { Minutes } from '../register/Minutes.tsx';
import { PollLinks } from '../register/PollLinks.tsx';
import { useRegister } from '../register/useRegister.ts';
import { LostLink } from '../result/LostLink.tsx';
import { officialsAsText } from '../result/Officials.tsx';
import { loadMeeting } from '../storage/meetings.ts';
import { OperatorsCard } from '../trust/Operators.tsx';
import { aboutMeeting, aboutPoll } from '../trust/sentences.ts';
import { useServers } from '../trust/useServers.ts';
import { Waiting } from '../ui/Problem.tsx';
import { usePlace } from '../ui/usePlace.ts';
import { usePoll } from '../ui/usePoll.ts';
import { useTask } from '../ui/useTask.ts';
import { registerWords } from '../words/index.ts';
import { meetingWords } from '../words/meeting/index.ts';
import type { MeetingSight } from '../worker/meetings.ts';
import { JoinForm } from './JoinForm.tsx';
import { Projector } from './Projector.tsx';
import { useStaying } from './useStaying.ts';

interface Props {
  backend: Backend;
  link: { network: string; register: string };
  fragment: string;
}

interface Showing {
  backend: Backend;
  network: string;
  register: RegisterStatus;
  show: (
    scene: Scene | undefined,
    trouble: Failure | undefined,
    minutes: VNode | false,
    isMailed?: boolean,
  ) => VNode;
}

/** A register's public link: the projector of its meeting, or else of its poll. Its place is a meeting's id. */
export function RegisterLink({ backend, link: { network, register: id }, fragment }: Props): VNode {
  const { status, polls, current, trouble: ownTrouble, skew } = useRegister(backend, id);
  const [place, go] = usePlace();
  const kept = useStaying(network, status?.organiser, id);
  const servers = useServers(backend, current?.id);
  if (!status || !kept) return <Waiting failure={ownTrouble} />;
  const meeting =
    status.meetings.find((each) => each.id === place) ??
    meetingBefore(status.meetings, polls, Date.now() + skew);
  const showResult = async (poll: string): Promise<void> =>
    location.assign(`#${await backend.publicFragment('poll', poll)}`);
  // Until a poll says whether the mailer made any of its links, it may have.
  const show: Showing['show'] = (scene, trouble, minutes, isMailed = !status.isEnrolled) => (
    <Projector
      {...{ backend, fragment }}
      scene={
        scene ?? {
          id,
          network,
          skew,
          title: status.title,
          stage: 'open',
          items: [],
          floor: undefined,
          names: [],
        }
      }
      trouble={trouble ?? ownTrouble}
      floor={scene ? undefined : <Idle isReading={Boolean(meeting ?? current)} />}
      join={
        !kept.issued && (
          <JoinForm backend={backend} id={id}>
            {servers?.hasMailer && isMailed && <LostLink backend={backend} subject={id} />}
          </JoinForm>
        )
      }
    >
      {minutes}
      <MeetingLinks meetings={status.meetings} shown={meeting?.id} onChoose={go} />
      <PollLinks polls={polls} onChoose={showResult} />
      {!meeting && <Minutes backend={backend} network={network} status={status} />}
      {status.board && <p>{officialsAsText(status.board)}</p>}
      {servers && (
        <OperatorsCard
          sentences={scene?.room ? aboutMeeting(servers, scene.room.status) : aboutPoll(servers)}
        />
      )}
    </Projector>
  );
  const showing = { backend, network, register: status, show };
  if (meeting) return <OfMeeting key={meeting.id} {...showing} meeting={meeting.id} />;
  return current ? (
    <OfPoll key={current.id} {...showing} poll={current.id} skew={skew} />
  ) : (
    show(undefined, undefined, false)
  );
}

function Idle({ isReading }: { isReading: boolean }): VNode {
  return (
    <section class="floor" aria-label={meetingWords.floor.name}>
      <h2>{isReading ? meetingWords.phases.unread : registerWords.waiting.title}</h2>
      {!isReading && <p class="lead">{registerWords.waiting.text}</p>}
    </section>
  );
}

function OfMeeting({ backend, network, register, meeting, show }: Showing & { meeting: string }): VNode {
  const sight = useSight<MeetingSight>((see) => backend.watchMeeting(meeting, see, false), [meeting]);
  const { scene, trouble } = useMeetingScene(network, sight, backend);
  // For the winners of a lot. Only the chair's browser has any.
  const { value: kept } = useTask(
    () => loadMeeting({ network, organiser: register.organiser }, meeting),
    [scene?.items.length],
  );
  const names = scene?.status?.members.map(({ key }) => kept?.names[key] ?? '') ?? [];
  const minutes = scene !== undefined && scene.stage !== 'convened' && (
    <MinutesPanel scene={scene} fetch={(onProgress) => backend.minutes(meeting, onProgress)} />
  );
  return show(scene && { ...scene, names }, trouble, minutes);
}

function OfPoll({
  backend,
  network,
  register,
  poll,
  skew,
  show,
}: Showing & { poll: string; skew: number }): VNode {
  const { status, trouble } = usePoll(backend, poll);
  const isCounted = status?.stage === 'closed';
  const { value: result, failure } = useTask(
    async () => (isCounted ? backend.result(poll) : undefined),
    [isCounted],
  );
  const scene = useTimed(
    status && sceneOfPoll(register.id, register.title, { status, result }, { network, skew, names: [] }),
  );
  return show(scene, trouble ?? failure, false, status && Boolean(status.mailer));
}
