import type { VNode } from 'preact';
import { precedentOf } from '../meeting/precedent.ts';
import type { Item, Scene } from '../meeting/scene.ts';
import { Notice } from '../ui/Notice.tsx';
import { memberWords } from '../words/meeting/index.ts';

/** Warns of a motion that will be opened although an earlier count of it could be subtracted. */
export function Repeated({
  scene,
  item: { form, number, seats },
}: {
  scene: Scene;
  item: Item;
}): VNode | null {
  const { business } = seats?.item ?? {};
  const earlier = scene.items.filter((other) => other.number < number);
  const isGuarded = (other: Item): boolean =>
    business?.type === 'motion' &&
    business.regardlessOf === undefined &&
    other.seats?.room.id === seats?.room.id;
  const precedent =
    form &&
    precedentOf(
      earlier.filter((other) => !isGuarded(other)),
      form,
      undefined,
    );
  if (!precedent) return null;
  return (
    <Notice tone="warning">
      <p>{memberWords.repeated(precedent.number)}</p>
    </Notice>
  );
}
