/** From the chair's press to an item on the log: any doubts, the engine, and the devices' connecting. */
import type { Engine, MeetingOrder } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { nameOf } from '../meeting/naming.ts';
import { precedentOf } from '../meeting/precedent.ts';
import type { Scene } from '../meeting/scene.ts';
import type { Spot } from '../organiser/useOrders.tsx';
import { hasOneOperator } from '../trust/sentences.ts';
import { useServers } from '../trust/useServers.ts';
import { Select } from '../ui/Field.tsx';
import { Busy, Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import { commonWords } from '../words/index.ts';
import { chairWords } from '../words/organiser/index.ts';
import type { Chairing, Direct } from './chairing.tsx';

const [words, doubts] = [chairWords.devices, chairWords.doubts];

export type NewItem = Extract<MeetingOrder, { type: 'motion' | 'lot' | 'hands' | 'note' }>;

interface Request {
  spot: Spot;
  /** It may throw what is wrong with what was typed. */
  make: (direct: Direct) => Promise<NewItem>;
  /** Called once the log shows it. */
  onPut?: () => void;
}

export interface Putting {
  put(request: Request): void;
  /** What has become of an order from there. */
  fate(spot: Spot): VNode | null;
  /** The choice of the engine, where there is one. */
  engineField: VNode | null;
}

export function usePutting({ context: { backend, service }, issued, scene, orders }: Chairing): Putting {
  const { status } = scene;
  const servers = useServers(backend, scene.items.length);
  const { value: usual } = useTask(
    async () => status && servers && service.meetings.usualEngine(status, hasOneOperator(servers)),
    [status, servers],
  );
  const [chosen, setChosen] = useState<Engine>();
  const [asked, setAsked] = useState<{ request: Request; item: NewItem; texts: string[] }>();
  const [connectingAt, setConnecting] = useState<Spot>();
  const fallsBack = useRef(false);
  // The page then says that the relays will count the next item.
  const isShort = Boolean(status?.room?.short.length);
  useEffect(() => void (isShort && setChosen((old) => (old === 'devices' ? undefined : old))), [isShort]);
  const engine = status ? (usual && chosen) || usual || 'relays' : 'devices';

  const connect = async (spot: Spot): Promise<Engine | undefined> => {
    fallsBack.current = false;
    setConnecting(spot);
    const isReady = await service.meetings.connectDevices(issued.id).finally(() => setConnecting(undefined));
    return isReady ? 'devices' : fallsBack.current ? 'relays' : undefined;
  };
  const give = async (
    { spot, onPut }: Request,
    item: NewItem,
    direct: Direct,
    isRegardless: boolean,
  ): Promise<void> => {
    if (item.type === 'motion' || item.type === 'lot') {
      const wanted = item.engine ?? engine;
      const ready = wanted === 'devices' && status ? await connect(spot) : wanted;
      if (!ready) return;
      await direct({ ...item, engine: ready, ...(isRegardless && { opensRegardless: true }) });
    } else await direct(item);
    onPut?.();
    // The item is at the top of the page.
    if (item.type !== 'note') scrollTo(0, 0);
  };
  const precedentFor = (item: NewItem): number | undefined => {
    if (item.type !== 'motion') return undefined;
    const staysInRoom = (item.engine ?? engine) === 'devices' && (!status || isSound(scene));
    return precedentOf(scene.items, item.form, staysInRoom ? scene.room?.status.id : undefined)?.number;
  };
  const put = (request: Request): void => {
    setAsked(undefined);
    orders.direct(request.spot, async (direct) => {
      const item = await request.make(direct);
      const [precedent, isVote] = [precedentFor(item), item.type === 'motion' || item.type === 'hands'];
      const texts = [
        ...(isVote && scene.headcount?.isQuorate === false ? [doubts.inquorate] : []),
        ...(precedent === undefined ? [] : [doubts.repeated(precedent)]),
      ];
      if (texts.length > 0) setAsked({ request, item, texts });
      else await give(request, item, direct, false);
    });
  };
  const insist = ({ request, item }: NonNullable<typeof asked>): void => {
    setAsked(undefined);
    orders.direct(request.spot, (direct) => give(request, item, direct, precedentFor(item) !== undefined));
  };
  const stop = (isFallingBack: boolean): void => {
    fallsBack.current = isFallingBack;
    if (isFallingBack) setChosen('relays');
    void service.meetings.stopConnecting();
  };
  return {
    put,
    fate(spot) {
      if (connectingAt === spot) return <Connecting scene={scene} onStop={stop} />;
      if (asked?.request.spot !== spot) return orders.fate(spot);
      return (
        <div role="alert">
          <Notice tone="warning" title={doubts.title}>
            {asked.texts.map((text) => (
              <p key={text}>{text}</p>
            ))}
            <div class="actions">
              <button type="button" onClick={() => insist(asked)}>
                {doubts.yes}
              </button>
              <button type="button" onClick={() => setAsked(undefined)}>
                {commonWords.cancel}
              </button>
            </div>
          </Notice>
        </div>
      );
    },
    engineField: usual ? (
      <Select<Engine>
        label={words.engine}
        hint={words[`${engine}Hint`]}
        value={engine}
        choices={[
          ['devices', words.devices],
          ['relays', words.relays],
        ]}
        onChange={setChosen}
      />
    ) : null,
  };
}

/** Whether the next item of the devices would go to the room that is in use. */
function isSound({ status, room }: Scene): boolean {
  const hasItems = room?.stage === 'between' && Boolean(room.status.seating?.itemsLeft);
  return hasItems && status?.room?.isCurrent === true && status.room.short.length === 0;
}

function Connecting({
  scene: { status, room, names },
  onStop,
}: {
  scene: Scene;
  onStop: (isFallingBack: boolean) => void;
}): VNode {
  const isCalling = status?.room?.isCurrent && room && !room.status.seating;
  const missing = isCalling
    ? (status.room?.members.filter((_, at) => !room.status.present.includes(at)) ?? [])
    : [];
  return (
    <>
      <Busy>{words.connecting}</Busy>
      {missing.length > 0 && <p>{words.waitingFor(missing.map((member) => nameOf(member, names)))}</p>}
      <div class="actions">
        <button type="button" onClick={() => onStop(true)}>
          {words.instead}
        </button>
        <button type="button" onClick={() => onStop(false)}>
          {commonWords.cancel}
        </button>
      </div>
    </>
  );
}
