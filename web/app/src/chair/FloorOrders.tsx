import type { Engine, Form } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { objection } from '../failure.ts';
import { interludeOf } from '../meeting/Floor.tsx';
import { type Item, isUnderWay, type Scene } from '../meeting/scene.ts';
import { useAlarm } from '../meeting/useClock.ts';
import { BOARD } from '../official/route.ts';
import { Deadline } from '../organiser/Deadline.tsx';
import { LinkRow } from '../organiser/LinkRow.tsx';
import { mayGoByMostVotes, runoffTitle } from '../organiser/runoff-terms.ts';
import type { Spot } from '../organiser/useOrders.tsx';
import { pageAddress } from '../ui/address.ts';
import { Check } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import { chairWords, electionWords, officialWords, sharedWords } from '../words/organiser/index.ts';
import type { Presiding } from './Business.tsx';
import { Order } from './chairing.tsx';
import { secondsIn } from './MotionEditor.tsx';
import type { NewItem } from './usePutting.tsx';

const words = chairWords.page;

/** By this device's clock. An order takes a third of the notice to be logged, and must leave the whole notice. */
const lastCallOf = ({ floor, skew }: Scene): number =>
  floor?.seats ? floor.seats.item.closesAt - (4 * floor.seats.room.notice) / 3 - skew : 0;

/** What the chair can do about the item before the meeting. */
export function FloorOrders(props: Presiding): VNode | null {
  const { scene, orders, putting } = props;
  const [{ floor: item }, lastCall] = [scene, lastCallOf(scene)];
  useAlarm(lastCall);
  if (!item || interludeOf(scene)) return putting.fate('floor');
  const { poll, seats, phase } = item;
  const here = { orders, spot: 'floor' } as const;
  return (
    <>
      <LostDevices {...props} item={item} />
      {poll?.status && <Deadline orders={orders} status={poll.status} />}
      {poll?.status?.board && phase === 'voting' && <OfficialsLink {...props} poll={poll.id} />}
      {seats && phase === 'voting' && Date.now() < lastCall && (
        <div class="actions">
          <Order {...here} direction={{ type: 'room', room: seats.room.id, order: { type: 'hasten' } }}>
            {words.hasten(Math.ceil(seats.room.notice / 1_000))}
          </Order>
          <Order {...here} direction={{ type: 'room', room: seats.room.id, order: { type: 'withdraw' } }}>
            {words.withdraw}
          </Order>
        </div>
      )}
      {!isUnderWay(item) && <Sequels {...props} item={item} spot="floor" />}
      {putting.fate('floor')}
    </>
  );
}

/** Says at once that a room has too few devices, and puts its item through the relays with one press. */
function LostDevices(props: Presiding & { item: Item }): VNode | null {
  const { scene, orders, putting, item } = props;
  const { seats, phase } = item;
  const isOpen = seats !== undefined && (isUnderWay(item) || phase === 'overdue');
  const isLate = isOpen && (phase === 'slow' || phase === 'overdue');
  if (!scene.status?.room || !(scene.status.room.short.length > 0 || isLate)) return null;
  const { lost, instead } = chairWords.devices;
  const fallBack = (): void =>
    putting.put({
      spot: 'floor',
      async make(direct) {
        // So that it is not counted twice. If that comes too late, the minutes have any result that the room still finds.
        if (seats && Date.now() < lastCallOf(scene))
          await direct({ type: 'room', room: seats.room.id, order: { type: 'withdraw' } }).catch(
            () => undefined,
          );
        return repeatOf(props, 'relays');
      },
    });
  return (
    <div role="alert">
      <Notice tone="warning" title={lost.title}>
        <p>{isOpen ? lost.during : lost.between}</p>
        {isOpen && (
          <button type="button" class="primary" aria-disabled={orders.busy} onClick={fallBack}>
            {instead}
          </button>
        )}
      </Notice>
    </div>
  );
}

function OfficialsLink({ context, poll }: Presiding & { poll: string }): VNode | null {
  const fragment = useTask(() => context.backend.publicFragment('poll', poll), [poll]).value;
  if (!fragment) return null;
  return (
    <>
      <p class="hint">{words.officials}</p>
      <LinkRow
        label={officialWords.title}
        name={officialWords.organiser.link}
        link={`${pageAddress()}#${BOARD}${fragment}`}
      />
    </>
  );
}

/** With the statements that a poll keeps apart. */
async function wholeFormOf({ context, item: { form, poll } }: Presiding & { item: Item }): Promise<Form> {
  const whole = poll ? await context.backend.wholeForm(poll.id) : form;
  if (!whole) throw objection(sharedWords.failed);
  return whole;
}

async function repeatOf(props: Presiding & { item: Item }, engine?: Engine): Promise<NewItem> {
  const { scene, issued, item } = props;
  // A room that stands alone knows no repeats, so an amendment stays one.
  const follows = scene.status ? ({ kind: 'repeat', of: item.number } as const) : item.follows;
  if (!item.lot)
    return { type: 'motion', form: await wholeFormOf(props), seconds: secondsIn(issued), follows, engine };
  const { title, entrants, winners } = item.lot;
  return { type: 'lot', title, entrants, winners, follows, engine };
}

/** What can follow from an item that is over: its run-off, an amendment, or the same again. */
export function Sequels(props: Presiding & { item: Item; spot: Spot }): VNode | null {
  const { context, issued, scene, orders, putting, drafting, item, spot } = props;
  const { kind, number, form, tally, phase, poll } = item;
  const [mostVotes, setMostVotes] = useState(false);
  if (kind === 'note' || isUnderWay(item)) return null;
  const isBarred = orders.busy || isUnderWay(scene.floor);
  const put = (make: () => Promise<NewItem>): void => void (isBarred || putting.put({ spot, make }));
  const hasRunoff = scene.items.some(
    (later) => later.follows?.kind === 'runoff' && later.follows.of === number && later.phase !== 'withdrawn',
  );
  const needsRunoff =
    !hasRunoff &&
    tally?.questions.some((result) => result.type === 'count' && result.count.majority?.runoff.length);
  const runoff = async (): Promise<NewItem> => {
    const rounds = roundsUpTo(scene, item);
    const title = runoffTitle(rounds[0]?.form?.title ?? '', rounds.length + 1, context.limits);
    const second =
      tally &&
      (await context.service.meetings.runoffOf(await wholeFormOf(props), tally, { title, mostVotes }));
    if (!second) throw objection(electionWords.runoff.failed);
    return {
      type: 'motion',
      form: second,
      seconds: secondsIn(issued),
      follows: { kind: 'runoff', of: number },
    };
  };
  const isUndecided =
    phase !== 'settled' ||
    (kind === 'motion' &&
      (!tally?.ballots || tally.quorum?.reached === false || poll?.result?.isOpened === false));
  const mayRepeat = kind !== 'hands' && (isUndecided || (kind === 'motion' && spot !== 'floor'));
  return (
    <>
      {needsRunoff && form && mayGoByMostVotes(form) && (
        <Check label={electionWords.runoff.mostVotes} value={mostVotes} onChange={setMostVotes} />
      )}
      <div class="actions">
        {needsRunoff && (
          <button type="button" class="primary" aria-disabled={isBarred} onClick={() => put(runoff)}>
            {words.runoff}
          </button>
        )}
        {mayRepeat && (
          <button type="button" aria-disabled={isBarred} onClick={() => put(() => repeatOf(props))}>
            {words.repeat}
          </button>
        )}
        {(kind === 'hands' || form?.questions[0]?.kind.type === 'yesNo') && (
          <button type="button" onClick={() => drafting.amend(number)}>
            {words.amend}
          </button>
        )}
      </div>
    </>
  );
}

/** From an election's first round to this one. */
function roundsUpTo(scene: Scene, item: Item): Item[] {
  const earlier = scene.items.find(({ number }) => number === item.follows?.of);
  if (!earlier || item.follows?.kind === 'amendment') return [item];
  return item.follows?.kind === 'runoff' ? [...roundsUpTo(scene, earlier), item] : roundsUpTo(scene, earlier);
}
