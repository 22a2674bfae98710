import type { AgendaItem } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { interludeOf } from '../meeting/Floor.tsx';
import { labelOf } from '../meeting/naming.ts';
import { Outcome } from '../meeting/Outcome.tsx';
import { type Item, settledBy } from '../meeting/scene.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { meetingWords, memberWords as words } from '../words/meeting/index.ts';
import type { Attending } from './attending.ts';
import { Counting } from './Counting.tsx';
import { TakeOver } from './Lobby.tsx';
import { ballotOn, Traced, verdictOn } from './Receipt.tsx';
import { Voting } from './Voting.tsx';

/** A device that counts with the others. `reached` is how many it reaches, if those are too few. */
export function Seated({ reached, ...props }: Attending & { reached: number | undefined }): VNode {
  const { attendee, scene } = props;
  const [{ floor: item }, interlude] = [scene, interludeOf(scene)];
  const [missed, setMissed] = useState<number>();
  const screen = (): VNode => {
    if (interlude || !item?.seats) return <Connecting {...props} interlude={interlude} />;
    const { form, phase, seats } = item;
    if (!form || phase !== 'voting') return <Standing {...props} item={item} inRoom={seats.item} />;
    return (
      <Voting
        key={seats.item.id}
        {...props}
        {...{ item, form }}
        inRoom={seats.item}
        onLate={() => setMissed(item.number)}
      />
    );
  };
  return (
    <>
      <div role="status">
        {reached !== undefined && (
          <Notice tone="warning" title={words.links.lost.title}>
            <p>{words.links.lost.text(reached, attendee.room.seating?.quorum ?? 0)}</p>
          </Notice>
        )}
        {attendee.attendance === 'elsewhere' && (
          <Notice tone="warning" title={words.elsewhere.title}>
            <TakeOver {...props} />
          </Notice>
        )}
      </div>
      {screen()}
      {missed !== undefined && missed === item?.number && (
        <Notice tone="error">
          <p>{words.voting.tooLate}</p>
        </Notice>
      )}
      {!scene.status && attendee.room.isCalled && <p class="muted">{words.called}</p>}
    </>
  );
}

function Connecting({ scene, interlude }: Attending & { interlude: ReturnType<typeof interludeOf> }): VNode {
  const { connecting, stalled } = meetingWords.floor;
  return (
    <Screen title={interlude === 'ready' ? words.ready.title : words.connecting} context={scene.title}>
      {interlude === 'ready' ? (
        <p class="lead">{words.ready.text}</p>
      ) : interlude === 'stalled' ? (
        <Notice tone="warning" title={stalled.title}>
          <p>{stalled.text}</p>
        </Notice>
      ) : (
        <Busy>{connecting.title}</Busy>
      )}
      <Notice>
        <p>{words.keepOpen}</p>
      </Notice>
    </Screen>
  );
}

/** When there is nothing to choose. */
function Standing(props: Attending & { item: Item; inRoom: AgendaItem }): VNode {
  const { attendee, scene, item, inRoom } = props;
  // This seat's own certificate comes sooner than the log's, but is no use without the fate of its ballot.
  const isDecided = item.kind === 'lot' || ballotOn(attendee, inRoom)?.isCounted !== undefined;
  const own = isDecided && attendee.progress?.item === inRoom.number ? attendee.progress.result : undefined;
  const result = inRoom.result ?? own;
  const verdict = result && item.kind === 'motion' ? verdictOn(attendee, { ...inRoom, result }) : undefined;
  const title = (): string => {
    if (result) return verdict?.title ?? words.drawn;
    if (item.phase === 'withdrawn') return words.withdrawn;
    if (item.phase === 'overdue' || item.phase === 'lapsed') return words.noResult;
    return item.kind === 'lot' ? words.drawing : words.counting.title;
  };
  return (
    <div class="standing">
      <Screen title={title()} context={scene.title} {...(verdict && { tone: verdict.tone })}>
        {verdict && <p>{verdict.text}</p>}
        <Traced scene={scene} attendee={attendee} item={item} />
        <section class="floor" aria-label={meetingWords.floor.name}>
          <p class="context">{labelOf(item)}</p>
          <h2 dir="auto">{item.title}</h2>
          {result ? <Outcome scene={scene} item={settledBy(item, result)} /> : <Counting {...props} />}
        </section>
        {item.phase === 'settled' && <p class="muted">{words.next}</p>}
      </Screen>
    </div>
  );
}
