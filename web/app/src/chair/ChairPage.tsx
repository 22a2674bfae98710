import type { VNode } from 'preact';
import type { Failure } from '../failure.ts';
import { Floor } from '../meeting/Floor.tsx';
import { Items } from '../meeting/Items.tsx';
import { MinutesPanel } from '../meeting/MinutesPanel.tsx';
import { type Item, isUnderWay, type Scene } from '../meeting/scene.ts';
import { useMeetingScene, useRoomScene, useSight } from '../meeting/useScene.ts';
import type { IssuedPageProps } from '../organiser/context.ts';
import { FirstCopy } from '../organiser/FirstCopy.tsx';
import { Opening } from '../organiser/Opening.tsx';
import { OwnTrouble } from '../organiser/OwnTrouble.tsx';
import { useRegister } from '../register/useRegister.ts';
import { Exports } from '../result/Exports.tsx';
import type { Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useWakeLock } from '../ui/useWakeLock.ts';
import { chairWords } from '../words/organiser/index.ts';
import type { MeetingSight } from '../worker/meetings.ts';
import { Agenda } from './Agenda.tsx';
import { Arranging, Settings } from './Arrangements.tsx';
import { Attendance } from './Attendance.tsx';
import { Business } from './Business.tsx';
import { type Chairing, useChairOrders } from './chairing.tsx';
import { FloorOrders, Sequels } from './FloorOrders.tsx';
import { Invitations } from './Invitations.tsx';
import { Proxies } from './Proxies.tsx';
import { RollCall } from './RollCall.tsx';
import { useItemDraft } from './useItemDraft.ts';
import { usePutting } from './usePutting.tsx';

const words = chairWords.page;

interface Props extends IssuedPageProps {
  /** The meeting's, if this browser keeps it. */
  register: Issued | undefined;
}

/** A meeting, which is published first if it has not been. All but its agenda is on the log, so a reload loses none. */
export function ChairPage(props: Props): VNode {
  const { context, issued, register, onChanged, onDiscarded } = props;
  if (!issued.opened) return <Opening {...{ context, issued, onDiscarded }} onOpened={onChanged} />;
  if (register?.awaitsCopy) return <FirstCopy context={context} issued={register} onChanged={onChanged} />;
  return issued.register ? <OfMeeting {...props} registerId={issued.register} /> : <OfRoom {...props} />;
}

function OfMeeting({ registerId, ...props }: Props & { registerId: string }): VNode {
  const { context, issued } = props;
  const sight = useSight<MeetingSight>(
    (see) => context.service.meetings.watch(issued.id, see),
    [issued.id, props.register?.revision],
  );
  const { status } = useRegister(context.backend, registerId);
  return (
    <Table {...props} {...useMeetingScene(context.owner.network, sight, context.backend)} listed={status} />
  );
}

/** A room that stands alone, as a program or a stored list of the organiser's has it. */
function OfRoom(props: Props): VNode {
  const { context, issued } = props;
  return (
    <Table
      {...props}
      {...useRoomScene(
        context.backend,
        { network: context.owner.network, room: issued.id },
        issued.names ?? [],
      )}
    />
  );
}

interface TableProps extends Props {
  scene: Scene | undefined;
  trouble: Failure | undefined;
  /** The register as the log has it. */
  listed?: ReturnType<typeof useRegister>['status'];
}

function Table({ context, issued, register, listed, scene, trouble, onChanged }: TableProps): VNode {
  const orders = useChairOrders(context, issued);
  useWakeLock(scene?.stage === 'open');
  const chairing = scene && { context, issued, scene, orders, onChanged };
  const isLive = scene !== undefined && scene.stage !== 'adjourned';
  const { backend, service } = context;
  const minutes = scene && scene.stage !== 'convened' && (
    <MinutesPanel
      isChairs
      scene={scene}
      fetch={(onProgress) =>
        issued.meeting ? service.meetings.minutes(issued.id, onProgress) : backend.roomMinutes(issued.id)
      }
    />
  );
  return (
    <Screen title={issued.title} context={words.context}>
      <OwnTrouble kind={issued.kind} trouble={trouble} />
      {orders.fate('top')}
      {isLive && issued.meeting && !register?.hasLinks && (
        <Notice tone="warning">
          <p>{words.listGone}</p>
        </Notice>
      )}
      {chairing && isLive && register?.hasLinks && listed && (
        <Arranging {...chairing} register={register} enrolments={listed.enrolments} />
      )}
      {scene?.stage === 'adjourned' && (
        <>
          <Floor scene={scene} />
          {minutes}
        </>
      )}
      {chairing ? <Proceeding {...chairing} register={register} /> : !trouble && <Busy>{words.loading}</Busy>}
      <Invitations {...{ context, issued, register, listed, scene, onChanged }} isOrdering={orders.busy} />
      {chairing && isLive && register?.hasLinks && <Settings {...chairing} register={register} />}
      {isLive && minutes}
      {chairing && isLive && <Adjourn {...chairing} />}
    </Screen>
  );
}

function Proceeding({ register, ...props }: Chairing & { register: Issued | undefined }): VNode {
  const { context, issued, scene } = props;
  const [putting, drafting] = [usePutting(props), useItemDraft(issued.id)];
  const all = { ...props, putting, drafting };
  const [isLive, hasList] = [scene.stage !== 'adjourned', register?.hasLinks === true];
  return (
    <>
      {scene.stage === 'open' && (
        <>
          {(scene.floor || scene.room?.status.seating) && (
            <Floor scene={scene}>
              <FloorOrders {...all} />
            </Floor>
          )}
          {scene.status ? <Attendance {...props} hasList={hasList} /> : <RollCall {...props} />}
        </>
      )}
      {isLive && issued.meeting && <Agenda {...all} />}
      {isLive && <Business {...all} isWeighted={Boolean(register?.weight)} />}
      <Items
        scene={scene}
        more={(item) => (
          <>
            {scene.stage === 'open' && <Sequels {...all} item={item} spot={item.number} />}
            {putting.fate(item.number)}
            <ItemExports context={context} item={item} />
          </>
        )}
      />
      {scene.status && <Proxies {...props} isEditable={isLive && hasList} />}
    </>
  );
}

function ItemExports({
  context,
  item: { form, tally, poll, seats },
}: Pick<Chairing, 'context'> & { item: Item }): VNode | null {
  if (!form || !tally) return null;
  const { opened = '', totalsOnly } = seats?.item.result ?? {};
  const counted = poll?.result ? { form, ...poll.result } : { form, tally, opened, totalsOnly };
  return <Exports backend={context.backend} id={poll?.id ?? seats?.item.id ?? ''} counted={counted} />;
}

function Adjourn({ scene, orders }: Chairing): VNode {
  const isBarred = isUnderWay(scene.floor) || orders.busy;
  return (
    <section>
      <h2>{words.end.title}</h2>
      {orders.fate('end')}
      {isBarred ? (
        <p class="muted">{words.end.barred}</p>
      ) : (
        <Confirm
          {...words.end}
          onConfirm={() =>
            orders.direct('end', (direct) => direct({ type: 'adjourn' }).then(() => scrollTo(0, 0)))
          }
        >
          {words.end.text}
        </Confirm>
      )}
    </section>
  );
}
