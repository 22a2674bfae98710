import type { AgendaItem } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { Busy, Notice } from '../ui/Notice.tsx';
import { roomWords } from '../words/index.ts';
import { Countdown } from './Countdown.tsx';
import { Outcome } from './Outcome.tsx';
import type { Scene } from './scene.ts';
import { isLong } from './wording.ts';

const words = roomWords.floor;

/** What is before the meeting, as anyone may see it. */
export function Floor({ scene, children }: { scene: Scene; children?: ComponentChildren }): VNode {
  const { stage, item } = scene;
  const standing = (): { title: string; text: string } | undefined => {
    if (stage === 'gathering' || stage === 'ended') return words[stage];
    if (item?.business.type !== 'seating') return undefined;
    return stage === 'between' ? words.ready : { ...words.seating, text: '' };
  };
  const said = standing();
  const title = said?.title ?? (item ? roomWords.title(item) : '');
  return (
    <section class="floor" aria-label={words.name}>
      {!said && item && <p class="context">{roomWords.label(item)}</p>}
      <h2 dir="auto" class={isLong(title) ? 'long' : undefined}>
        {title}
      </h2>
      {said?.text ? <p class="lead">{said.text}</p> : item && <Course scene={scene} item={item} />}
      {children}
    </section>
  );
}

/** How the item is getting on. No wait lasts for ever: the clock turns each into a way forward. */
export function Course({ scene: { stage, skew, names }, item }: { scene: Scene; item: AgendaItem }): VNode {
  const { business, quorum, seats } = item;
  switch (stage) {
    case 'seating':
      return <Busy>{words.seating.text}</Busy>;
    case 'voting':
      return <Countdown item={item} skew={skew} />;
    case 'counting':
      return <Busy>{business.type === 'lot' ? words.drawing : words.counting}</Busy>;
    case 'slow':
      return <Busy>{words.slow}</Busy>;
    case 'stalled':
    case 'overdue':
      return (
        <Notice tone="warning" title={words[stage].title}>
          <p>{words[stage].text(quorum, seats.length)}</p>
        </Notice>
      );
    default:
      return <Outcome item={item} names={names} />;
  }
}
