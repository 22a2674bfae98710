import type { VNode } from 'preact';
import { Connected } from '../Connected.tsx';
import { DrawView } from './DrawView.tsx';

/** The public page of a draw's link. */
export function DrawPage({ fragment }: { fragment: string }): VNode {
  return (
    <Connected open={(backend, from, onTrouble) => backend.connectDraw(fragment, from, onTrouble)}>
      {(backend) => <DrawView backend={backend} fragment={fragment} />}
    </Connected>
  );
}
