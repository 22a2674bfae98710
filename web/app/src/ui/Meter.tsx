import type { VNode } from 'preact';

/** A bar that repeats what the text beside it says. */
export function Meter({ share }: { share: number }): VNode {
  return (
    <div class="track meter" aria-hidden="true">
      <div class="bar" style={{ width: `${100 * Math.min(share, 1)}%` }} />
    </div>
  );
}
