import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const HALVINGS = 7;

/** Shrinks what it holds until that fits. Only the projector's styles limit its height, so elsewhere it does nothing. */
export function Fit({ name, children }: { name: string; children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [outer, inner] = [box.current, box.current?.firstElementChild];
    if (!outer || !(inner instanceof HTMLElement)) return undefined;
    let frame = 0;
    const later = (): void => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => shrink(outer, inner));
    };
    const [sizes, contents] = [new ResizeObserver(later), new MutationObserver(() => shrink(outer, inner))];
    sizes.observe(outer);
    contents.observe(inner, { childList: true, characterData: true, subtree: true });
    shrink(outer, inner);
    return () => {
      cancelAnimationFrame(frame);
      for (const observer of [sizes, contents]) observer.disconnect();
    };
  }, []);
  return (
    <div ref={box} class={`fit ${name}`}>
      <div>{children}</div>
    </div>
  );
}

function shrink(outer: HTMLElement, inner: HTMLElement): void {
  const heightAt = (scale: number): number => {
    // As it shrinks it gets wider, so that its lines still fill the box.
    Object.assign(inner.style, { width: `${100 / scale}%`, transform: scale < 1 ? `scale(${scale})` : '' });
    return scale * inner.offsetHeight;
  };
  const [whole, room] = [heightAt(1), outer.clientHeight];
  if (whole <= room + 1 || room === 0) return;
  let [fits, overflows] = [room / whole, 1];
  for (let turn = 0; turn < HALVINGS; turn++) {
    const middle = (fits + overflows) / 2;
    [fits, overflows] = heightAt(middle) <= room ? [middle, overflows] : [fits, middle];
  }
  heightAt(fits);
}
