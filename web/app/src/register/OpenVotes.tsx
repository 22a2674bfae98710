import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { registerWords as words } from '../words/index.ts';
import type { PollSummary } from '../worker/registers.ts';
import { isOpen } from './current.ts';

interface Props {
  polls: PollSummary[];
  shown: string;
  onChoose: (poll: string) => void;
}

/** The votes that are open besides the one on screen. */
export function OpenVotes({ polls, shown, onChoose }: Props): VNode | null {
  const others = polls.filter((poll) => isOpen(poll) && poll.id !== shown);
  if (others.length === 0) return null;
  return (
    <Notice title={words.stillOpen(others.length)}>
      <div class="actions">
        {others.map(({ id, title }) => (
          <button key={id} type="button" class="primary" dir="auto" onClick={() => onChoose(id)}>
            {title}
          </button>
        ))}
      </div>
    </Notice>
  );
}
