import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { nameOf, numberInMeeting } from '../meeting/naming.ts';
import { Operators } from '../trust/Operators.tsx';
import { aboutMeeting } from '../trust/sentences.ts';
import { useServers } from '../trust/useServers.ts';
import { type Fact, Facts } from '../ui/Facts.tsx';
import { meetingWords, memberWords as words } from '../words/meeting/index.ts';
import type { Attending } from './attending.ts';
import { ballotOn } from './Receipt.tsx';

/** Under every screen of a room: the connections, who runs the relays, and what unfolds on request. */
export function Connections({ backend, attendee, scene }: Attending): VNode {
  const { links, progress, room } = attendee;
  const item = room.agenda.at(-1);
  const servers = useServers(backend, item?.number);
  // A seat tells which cascade it was only until the item is settled.
  const carriers = useRef(new Map<string, number>()).current;
  if (progress?.carrier !== undefined) carriers.set(`${room.id}/${progress.item}`, progress.carrier);
  const count = (kind: string): number => links.filter((link) => link.kind === kind).length;
  const [code, carrier] = [
    item && ballotOn(attendee, item)?.code,
    carriers.get(`${room.id}/${item?.number}`),
  ];
  const facts: Fact[] = [
    [meetingWords.details.meeting, scene.id],
    [meetingWords.details.network, scene.network],
    ...links.map(
      ({ member, kind }): Fact => [
        nameOf(numberInMeeting(scene, member)),
        words.details.kinds[kind ?? 'none'],
      ],
    ),
  ];
  if (carrier !== undefined) facts.unshift([words.details.carrier, `${carrier + 1}`]);
  if (code) facts.unshift([words.details.code, code]);
  return (
    <>
      {links.length > 0 && (
        <p class="hint">{words.links.summary(count('direct'), count('circuit'), links.length)}</p>
      )}
      {servers && <Operators sentences={aboutMeeting(servers, room)} />}
      <Facts summary={meetingWords.details.summary} note={words.details.note} facts={facts} />
    </>
  );
}
