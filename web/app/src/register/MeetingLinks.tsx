import type { MeetingSummary } from 'ostraka';
import type { VNode } from 'preact';
import { moment } from '../ui/format.ts';
import { registerWords } from '../words/index.ts';

const words = registerWords.meetings;

interface Props {
  meetings: MeetingSummary[];
  shown?: string | undefined;
  onChoose: (meeting: string) => void;
}

/** A register's meetings, the latest first. */
export function MeetingLinks({ meetings, shown, onChoose }: Props): VNode | null {
  if (meetings.every(({ id }) => id === shown)) return null;
  return (
    <section aria-label={words.title}>
      <h2>{words.title}</h2>
      <ul class="rows">
        {meetings.toReversed().map(({ id, title, stage, since }) => (
          <li key={id}>
            <button type="button" class="row-link" aria-current={id === shown} onClick={() => onChoose(id)}>
              <strong dir="auto">{title}</strong>
              <span class="muted">
                {words.stages[stage]} {stage !== 'convened' && `· ${moment(since)}`}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
