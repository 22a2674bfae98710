import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useOnPaper } from '../ui/useOnPaper.ts';
import { resultWords } from '../words/index.ts';

const words = resultWords.texts;
const BATCH = 100;

export function Texts({ texts, blank }: { texts: string[]; blank: number }): VNode {
  const [asked, setAsked] = useState(BATCH);
  const shown = useOnPaper() ? texts.length : asked;
  return (
    <>
      <p class="muted">{words.summary(texts.length, blank)}</p>
      <ul class="texts">
        {texts.slice(0, shown).map((text, index) => (
          <li key={index} class="prose" dir="auto">
            {text}
          </li>
        ))}
      </ul>
      {shown < texts.length && (
        <button type="button" onClick={() => setAsked(shown + BATCH)}>
          {words.more(texts.length - shown)}
        </button>
      )}
    </>
  );
}
