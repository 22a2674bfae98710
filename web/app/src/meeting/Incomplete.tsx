import type { VNode } from 'preact';
import { listOf } from '../ui/format.ts';
import { Notice } from '../ui/Notice.tsx';
import { minutesWords } from '../words/index.ts';

const words = minutesWords.incomplete;

/** For minutes that lack the results of these items. */
export function Incomplete({ titles }: { titles: string[] }): VNode | null {
  if (titles.length === 0) return null;
  return (
    <Notice tone="warning" title={words.title}>
      <p>{words.text(listOf(titles.map(words.quoted)))}</p>
    </Notice>
  );
}
