import type { ItemPhase } from 'ostraka';
import type { VNode } from 'preact';
import { Course } from '../meeting/Floor.tsx';
import type { Item } from '../meeting/scene.ts';
import { Notice } from '../ui/Notice.tsx';
import { Steps } from '../ui/Steps.tsx';
import { memberWords } from '../words/meeting/index.ts';
import type { Attending } from './attending.ts';

const words = memberWords.counting;
const STEP: Partial<Record<ItemPhase, number>> = { agreeing: 1, opening: 2, signing: 3 };

/** An item without a result. A seat knows more of a motion's count than the log does. */
export function Counting({ attendee: { progress }, scene, item }: Attending & { item: Item }): VNode {
  const { phase = 'mixing', cascade = 0 } = progress ?? {};
  if (phase === 'failed') {
    return (
      <Notice tone="error" title={words.failed.title}>
        <p>{words.failed.text}</p>
      </Notice>
    );
  }
  const isUnderWay = item.kind === 'motion' && (item.phase === 'counting' || item.phase === 'slow');
  return (
    <>
      <Course scene={scene} item={item} />
      {isUnderWay && <Steps steps={words.steps} current={STEP[phase] ?? 0} />}
      {isUnderWay && phase === 'mixing' && cascade > 0 && <p role="status">{words.again(cascade + 1)}</p>}
    </>
  );
}
