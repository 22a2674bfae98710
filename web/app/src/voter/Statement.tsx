import type { VNode } from 'preact';
import { voterWords } from '../words/index.ts';

/** What a candidate says, folded under their name. */
export function Statement({ name, text }: { name: string; text: string | undefined }): VNode | null {
  if (!text) return null;
  return (
    <details class="statement">
      <summary>{voterWords.question.about(name)}</summary>
      <p class="prose" dir="auto">
        {text}
      </p>
    </details>
  );
}
