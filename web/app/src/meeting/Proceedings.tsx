import type { MeetingStatus, RoomStatus } from 'ostraka';
import { attendeesOf } from 'ostraka/attendees';
import type { VNode } from 'preact';
import { Table } from '../result/Table.tsx';
import { Operators } from '../trust/Operators.tsx';
import { aboutMinutes, aboutPoll } from '../trust/sentences.ts';
import { type Fact, FactList } from '../ui/Facts.tsx';
import { clockTime, figure, listOf, moment } from '../ui/format.ts';
import { minutesWords } from '../words/index.ts';
import { meetingWords } from '../words/meeting/index.ts';
import type { CheckedMinutes } from '../worker/checked.ts';
import { Amended } from './Floor.tsx';
import { headcountLines } from './Headcount.tsx';
import { Incomplete } from './Incomplete.tsx';
import { lackingIn, sceneOfMinutes } from './minuted.ts';
import { inOrder, labelOf, nameOf, titleOf } from './naming.ts';
import { Outcome } from './Outcome.tsx';
import type { Item, Scene } from './scene.ts';

const words = meetingWords.minutes;

/** Verified minutes in full. `names` are for a room that stands alone, whose file has none. */
export function Proceedings({ minutes, names }: { minutes: CheckedMinutes; names?: string[] }): VNode {
  const scene = sceneOfMinutes(minutes, names);
  const rooms = 'room' in minutes ? [minutes] : minutes.rooms;
  const isProved = ({ seats }: Item): boolean =>
    !seats ||
    rooms.some(({ room, audited }) => room.id === seats.room.id && audited.includes(seats.item.number));
  return (
    <div class="proceedings">
      <Incomplete titles={lackingIn(scene)} />
      {'room' in minutes ? (
        <OfRoom room={minutes.room} time={minutes.time} names={scene.names} />
      ) : (
        <OfMeeting status={minutes.meeting} time={minutes.time} names={scene.names} />
      )}
      {scene.items.length === 0 && <p class="empty">{words.empty}</p>}
      {scene.items.map((item) => (
        <section key={item.number} class="minute" aria-label={labelOf(item)}>
          <p class="context">
            {labelOf(item)}, {clockTime(item.time)}
          </p>
          <h2 dir="auto">{titleOf(item)}</h2>
          <Amended scene={scene} item={item} />
          <Attending scene={scene} item={item} />
          <Outcome scene={scene} item={item} />
          {item.tally && <p class="muted">{minutesWords.basis[isProved(item) ? 'proofs' : 'signatures']}</p>}
        </section>
      ))}
    </div>
  );
}

/** Who could see what, and the ids by which a reader can compare the minutes with others. */
export function Provenance({ minutes }: { minutes: CheckedMinutes }): VNode {
  const { items, id, network } = sceneOfMinutes(minutes);
  const [room] = 'room' in minutes ? [minutes] : minutes.rooms;
  const record = 'records' in minutes ? minutes.records.at(-1) : undefined;
  const ids = items.flatMap(({ number, poll, seats }): Fact[] => {
    const statement = seats?.item.result?.statement;
    if (poll) return [[meetingWords.details.poll(number), poll.id]];
    return statement ? [[meetingWords.details.statement(number), statement]] : [];
  });
  return (
    <section class="minute">
      <h2>{words.forChecking}</h2>
      {record && <Engine name={meetingWords.countedBy.relays} sentences={aboutPoll(record)} />}
      {room && <Engine name={meetingWords.countedBy.devices} sentences={aboutMinutes(room)} />}
      <FactList
        facts={[[meetingWords.details.meeting, id], [meetingWords.details.network, network], ...ids]}
      />
    </section>
  );
}

function Engine({ name, sentences }: { name: string; sentences: string[] }): VNode {
  return (
    <>
      <h4>{name.replace(/\.$/, '')}</h4>
      <Operators sentences={sentences} />
    </>
  );
}

/** Those to whom an item was put. The number of all members may have been another then, so it is left out. */
function Attending({
  scene: { members },
  item: { headcount, kind },
}: {
  scene: Scene;
  item: Item;
}): VNode | null {
  if (!headcount || !members || kind === 'note') return null;
  const { more, quorum } = headcountLines(headcount, members, words.weighing);
  return (
    <p>{[words.attending(headcount.present.heads), ...more, ...(quorum ? [quorum] : [])].join('. ')}.</p>
  );
}

interface Head {
  /** Up to which the minutes are complete. */
  time: number;
  names: string[];
}

function OfMeeting({ status, time, names }: Head & { status: MeetingStatus }): VNode {
  const { arrangements, openedAt, adjournedAt, members, proxies } = status;
  const { place, chair, quorum, isWeighted = false, proxiesCount } = arrangements ?? {};
  const hasQuorum = Boolean(quorum?.heads || quorum?.weight);
  const facts: [string, string | false | 0 | undefined][] = [
    [words.place, place],
    [words.opened, openedAt && moment(openedAt)],
    [words.adjourned, adjournedAt ? moment(adjournedAt) : words.unfinished(time)],
    [words.chair, chair],
    [words.members, arrangements && figure(arrangements.members.heads)],
    [words.totalWeight, isWeighted && figure(arrangements?.members.weight ?? 0)],
    [words.quorum, quorum?.heads ? figure(quorum.heads) : !hasQuorum && words.noQuorum],
    [words.weightQuorum, quorum?.weight && figure(quorum.weight)],
  ];
  const stays = new Map(attendeesOf(members, names).map(({ member, stays }) => [member, stays]));
  const attended = inOrder([...stays.keys()], names);
  const weightOf = (member: number): string[] => (isWeighted ? [figure(members[member]?.weight ?? 0)] : []);
  const staysOf = (member: number): string =>
    listOf(
      stays
        .get(member)
        ?.map(({ from, until }) => words.stay(clockTime(from), until ? clockTime(until) : undefined)) ?? [],
    );
  // A proxy that came during the meeting had no part in the items before it.
  const timesOf = ({ from, until }: MeetingStatus['proxies'][number]['span']): string => {
    const end = until ? clockTime(until) : undefined;
    if (openedAt && from > openedAt) return `, ${words.stay(clockTime(from), end)}`;
    return end ? `, ${end}` : '';
  };
  const weight = isWeighted ? [words.weight] : [];
  return (
    <>
      <FactList look="pairs" facts={facts.filter((fact): fact is Fact => Boolean(fact[1]))} />
      {hasQuorum && proxies.length > 0 && (
        <p>{proxiesCount ? words.proxiesCount : words.proxiesDoNotCount}</p>
      )}
      <Table
        heading="h2"
        caption={words.attendance(attended.length)}
        columns={[words.name, ...weight, words.present]}
        rows={attended.map((member) => ({
          heading: nameOf(member, names),
          cells: [...weightOf(member), staysOf(member)],
        }))}
      />
      {proxies.length > 0 && (
        <Table
          heading="h2"
          caption={words.proxies(proxies.length)}
          columns={[words.giver, ...weight, words.holder, words.course]}
          rows={proxies.map(({ giver, holder, state, span }) => ({
            heading: nameOf(giver, names),
            cells: [
              ...weightOf(giver),
              <bdi key="holder">{nameOf(holder, names)}</bdi>,
              `${words.proxyStates[state]}${timesOf(span)}`,
            ],
          }))}
        />
      )}
    </>
  );
}

/** A room that stands alone knows only who could vote. */
function OfRoom({ room, time, names }: Head & { room: RoomStatus }): VNode {
  const attended = inOrder([...new Set(room.agenda.flatMap(({ seats }) => seats))], names);
  const facts: Fact[] = [
    [words.opened, moment(room.openedAt)],
    ...(room.isAdjourned ? [] : [[words.adjourned, words.unfinished(time)] as Fact]),
    [words.members, figure(room.members)],
  ];
  return (
    <>
      <FactList look="pairs" facts={facts} />
      <h2>{words.attendance(attended.length)}</h2>
      <p>{listOf(attended.map((member) => nameOf(member, names)))}</p>
    </>
  );
}
