import type { Audited } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { instant } from '../ui/format.ts';
import { useOnPaper } from '../ui/useOnPaper.ts';
import { changeWords, resultWords } from '../words/index.ts';

const words = changeWords.record;
const [FIRST, BATCH] = [10, 200];
/** Enough to pair a request with its outcome. */
const KEY_DIGITS = 8;

/** Every change to the roll that a record proves, oldest first. */
export function Changes({ changes }: { changes: Audited['changes'] }): VNode | null {
  const [asked, setAsked] = useState(FIRST);
  const shown = useOnPaper() ? changes.length : asked;
  if (changes.length === 0) return null;
  return (
    <section class="changes">
      <h3>{words.title}</h3>
      <ol class="rows" aria-label={words.title}>
        {changes.slice(0, shown).map(({ time, type, key, wasStruck }, at) => (
          <li key={at}>
            <p>
              {words.changes[type]}
              {wasStruck && type !== 'requested' && words.struck}.
            </p>
            <p class="hint">
              {instant(time)} · {words.key(key.slice(0, KEY_DIGITS))}
            </p>
          </li>
        ))}
      </ol>
      {shown < changes.length && (
        <button type="button" onClick={() => setAsked(shown + BATCH)}>
          {resultWords.texts.more(changes.length - shown)}
        </button>
      )}
    </section>
  );
}
