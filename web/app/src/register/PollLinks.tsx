import type { VNode } from 'preact';
import { moment } from '../ui/format.ts';
import { registerWords as words } from '../words/index.ts';
import type { PollSummary } from '../worker/registers.ts';

interface Props {
  polls: PollSummary[];
  shown?: string | undefined;
  onChoose: (poll: string) => void;
}

/** A register's polls, newest first. */
export function PollLinks({ polls, shown, onChoose }: Props): VNode | null {
  if (polls.every(({ id }) => id === shown)) return null;
  return (
    <section aria-label={words.polls}>
      <h2>{words.polls}</h2>
      <ul class="rows">
        {polls.toReversed().map(({ id, title, stage, closesAt }) => (
          <li key={id}>
            <button type="button" class="row-link" aria-current={id === shown} onClick={() => onChoose(id)}>
              <strong dir="auto">{title}</strong>
              <span class="muted">
                {words.stages[stage]} · {moment(closesAt)}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
