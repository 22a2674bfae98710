import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { meetingWords as words } from '../words/meeting/index.ts';
import { labelOf, titleOf } from './naming.ts';
import { Outcome, summaryOf } from './Outcome.tsx';
import type { Item, Scene } from './scene.ts';

interface Props {
  scene: Scene;
  /** What this page adds under an item. */
  more?: (item: Item) => ComponentChildren;
}

/** Each item with its outcome, newest first. Its figures are drawn only when it is unfolded. */
export function Items({ scene, more }: Props): VNode | null {
  const [unfolded, setUnfolded] = useState<number[]>([]);
  if (scene.items.length === 0) return null;
  const toggle = (number: number, isOpen: boolean): void =>
    setUnfolded((old) => [...old.filter((other) => other !== number), ...(isOpen ? [number] : [])]);
  return (
    <section aria-label={words.items}>
      <h2>{words.items}</h2>
      <ul class="rows items">
        {scene.items.toReversed().map((item) => (
          <li key={item.number}>
            <details class="entry" onToggle={(event) => toggle(item.number, event.currentTarget.open)}>
              <summary>
                <bdi>{titleOf(item)}</bdi>
                <span class="hint">{labelOf(item)}</span>
                <bdi class="finding">{summaryOf(scene, item)}</bdi>
              </summary>
              {unfolded.includes(item.number) && (
                <>
                  <Outcome scene={scene} item={item} />
                  {more?.(item)}
                </>
              )}
            </details>
          </li>
        ))}
      </ul>
    </section>
  );
}
