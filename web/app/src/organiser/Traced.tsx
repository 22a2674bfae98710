import type { VNode } from 'preact';
import type { Issued } from '../storage/organiser.ts';
import { sentence } from '../ui/format.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import type { OrganiserContext } from './context.ts';

/** Names the voters who voted twice. */
export function Traced({
  context,
  issued,
  keys,
}: {
  context: OrganiserContext;
  issued: Issued;
  keys: string[];
}): VNode {
  const { value, failure } = useTask(
    () => context.service.identify(issued.id, keys),
    [context, issued, keys],
  );
  return (
    <Notice tone="warning" title="These links voted twice">
      {!value && !failure && <Busy>Looking them up…</Busy>}
      {failure && <p>They cannot be named. {sentence(failure.message)}</p>}
      <ul class="points" aria-label="Voted twice">
        {value?.map(({ number, name }) => (
          <li key={number}>{name ? `${name} (voter ${number})` : `Voter ${number}`}</li>
        ))}
      </ul>
      <p>It may be a slip with two devices, or someone else may have had the link.</p>
    </Notice>
  );
}
