import type { ComponentChildren, VNode } from 'preact';
import { namesOf } from '../kinds/index.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Prose } from '../ui/Prose.tsx';
import { splitPrompt } from '../voter/prompt.ts';
import { resultWords } from '../words/index.ts';
import { meetingWords } from '../words/meeting/index.ts';
import { Countdown } from './Countdown.tsx';
import { Fit } from './Fit.tsx';
import { labelOf, titleOf } from './naming.ts';
import { Doubts, Outcome } from './Outcome.tsx';
import { type Item, isConnecting, type Scene } from './scene.ts';
import { isLong } from './wording.ts';

const words = meetingWords.floor;

interface Props {
  scene: Scene;
  /** A projector has nobody to unfold a motion's text. */
  isUnfolded?: boolean;
  children?: ComponentChildren;
}

/** What stands in place of an item, if anything does. */
export function interludeOf(
  scene: Scene,
): keyof Pick<typeof words, Scene['stage'] | 'connecting' | 'ready' | 'stalled'> | undefined {
  const { stage, floor, room, status } = scene;
  if (stage !== 'open') return stage;
  if (!isConnecting(scene) || (!status && room?.stage === 'gathering')) return floor ? undefined : stage;
  return room?.stage === 'between' ? 'ready' : room?.stage === 'stalled' ? 'stalled' : 'connecting';
}

/** What is before the meeting, as anyone may see it. */
export function Floor({ scene, isUnfolded = false, children }: Props): VNode {
  const [{ floor: item }, interlude] = [scene, interludeOf(scene)];
  if (interlude || !item) {
    const { title, text } = words[interlude ?? 'open'];
    return (
      <section class="floor" aria-label={words.name}>
        <h2>{title}</h2>
        {interlude === 'connecting' ? <Busy>{text}</Busy> : <p class="lead">{text}</p>}
        {children}
      </section>
    );
  }
  return (
    <section class={`floor ${item.phase}-item`} aria-label={words.name}>
      {item.number > 0 && <p class="context">{labelOf(item)}</p>}
      <Fit name="wording">
        <h2 dir="auto" class={isLong(item.title) ? 'long' : undefined}>
          {titleOf(item)}
        </h2>
        <Asked item={item} isUnfolded={isUnfolded} />
        <Amended scene={scene} item={item} isUnfolded={isUnfolded} />
      </Fit>
      <Fit name="course">
        <Course scene={scene} item={item} />
      </Fit>
      {children}
    </section>
  );
}

/** The motion that an amendment changes, through any repeats of the amendment. */
export function Amended({
  item: { follows },
  ...props
}: Omit<Props, 'children'> & { item: Item }): VNode | null {
  const earlier = follows && props.scene.items.find(({ number }) => number === follows.of);
  if (!earlier) return null;
  if (follows.kind !== 'amendment') return <Amended {...props} item={earlier} />;
  return (
    <div class="amended">
      <p>
        {meetingWords.amends} <bdi>{titleOf(earlier)}</bdi>
      </p>
      {props.isUnfolded && <Prose text={splitPrompt(earlier.form?.questions[0]?.prompt ?? '').body} />}
    </div>
  );
}

/** A motion's text, and until the result has them its candidates. */
function Asked({ item: { form, title, tally }, isUnfolded }: { item: Item; isUnfolded: boolean }): VNode {
  const asked = form?.questions.map((question, at) => {
    const { heading, body } = splitPrompt(question.prompt);
    const text = <Prose text={body} />;
    return (
      <div key={at}>
        {!tally && !title.startsWith(heading) && <h3 dir="auto">{heading}</h3>}
        {isUnfolded
          ? text
          : body &&
            !tally && (
              <details>
                <summary>{meetingWords.wholeText}</summary>
                {text}
              </details>
            )}
        {!tally && 'options' in question.kind && (
          <ul class="chips" aria-label={meetingWords.candidates}>
            {namesOf(question).map((name) => (
              <li key={name}>
                <bdi>{name}</bdi>
              </li>
            ))}
          </ul>
        )}
      </div>
    );
  });
  return (
    <>
      <Prose text={form?.description ?? ''} />
      {asked}
    </>
  );
}

/** How the item is getting on. No wait lasts for ever: the clock turns each into a way forward. */
export function Course({ scene, item }: { scene: Scene; item: Item }): VNode {
  const { clock, poll, kind } = item;
  switch (item.phase) {
    case 'unread':
      return <Busy>{meetingWords.phases.unread}</Busy>;
    case 'voting':
      return (
        <>
          {poll?.status && (!poll.status.isBrief || poll.status.stage !== 'open') ? (
            <p class="lead">{resultWords.turnout.stage(poll.status)}</p>
          ) : (
            clock && <Countdown item={clock} skew={scene.skew} />
          )}
          {poll?.status && (
            <p class="voted">{resultWords.turnout.voted(poll.status.voted, poll.status.voters)}</p>
          )}
          <Doubts item={item} />
        </>
      );
    case 'counting':
      return <Busy>{kind === 'lot' ? words.drawing : words.counting}</Busy>;
    case 'slow':
      return <Busy>{words.slow}</Busy>;
    case 'overdue':
      return (
        <Notice tone="warning" title={words.overdue.title}>
          <p>{words.overdue.text}</p>
        </Notice>
      );
    default:
      return <Outcome scene={scene} item={item} />;
  }
}
