import type { VNode } from 'preact';
import { chairWords } from '../words/organiser/index.ts';

const words = chairWords.choice;

type Choice = 'poll' | 'meeting';

/** A newcomer's first choice. It stands above both editors. */
export function PollOrMeeting({
  chosen,
  onChoose,
}: {
  chosen: Choice;
  onChoose: (choice: Choice) => void;
}): VNode {
  return (
    <fieldset class="holders" aria-label={words.name}>
      {(['poll', 'meeting'] as const).map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === chosen}
          onClick={() => choice !== chosen && onChoose(choice)}
        >
          <strong>{words[choice].title}</strong>
          <span class="hint">{words[choice].text}</span>
        </button>
      ))}
    </fieldset>
  );
}
