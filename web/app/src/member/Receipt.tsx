/** What became of this device's ballot. */
import type { AgendaItem, OwnBallot } from 'ostraka';
import type { VNode } from 'preact';
import { nameOf, numberInMeeting } from '../meeting/naming.ts';
import type { Item, Scene } from '../meeting/scene.ts';
import { Notice } from '../ui/Notice.tsx';
import { memberWords as words } from '../words/meeting/index.ts';
import type { AttendeeSight } from '../worker/rooms.ts';

interface Props {
  attendee: AttendeeSight;
  scene: Scene;
  item: Item;
}

/** The item as the attendee's room has it, if it is of that room. */
const inRoomOf = ({ attendee, item: { seats } }: Props): AgendaItem | undefined =>
  seats?.room.id === attendee.room.id ? seats.item : undefined;

export function ballotOn({ ballots }: AttendeeSight, { number }: AgendaItem): OwnBallot | undefined {
  return ballots.find(({ item }) => item === number);
}

/** For a motion with a result. A device that was away throughout has no ballot at all. */
export function verdictOn(
  attendee: AttendeeSight,
  item: AgendaItem,
): { title: string; text: string; tone: 'done' | 'warning' } {
  if (item.result?.withheldFor !== undefined) return { ...words.unopened, tone: 'warning' };
  const ballot = ballotOn(attendee, item);
  if (!ballot?.isCounted) return { ...words.leftOut, tone: 'warning' };
  const { title, blank, text } = words.counted;
  return { title: ballot.isBlank ? blank : title, text, tone: 'done' };
}

export function Receipt(props: Props): VNode | null {
  const [{ attendee }, item] = [props, inRoomOf(props)];
  if (!item?.result || !ballotOn(attendee, item)) return null;
  const { title, text, tone } = verdictOn(attendee, item);
  return (
    <>
      <Notice tone={tone} title={title}>
        <p>{text}</p>
      </Notice>
      <Traced {...props} />
    </>
  );
}

export function Traced(props: Props): VNode | null {
  const [{ attendee, scene }, item] = [props, inRoomOf(props)];
  const traced = (item && ballotOn(attendee, item)?.traced) ?? [];
  if (traced.length === 0) return null;
  return (
    <Notice tone="error" title={words.traced.title}>
      <p>{words.traced.text(traced.map((member) => nameOf(numberInMeeting(scene, member))))}</p>
    </Notice>
  );
}
