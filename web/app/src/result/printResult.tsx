import type { ComponentChildren } from 'preact';
import { printSheet } from '../ui/paper.tsx';
import { resultWords } from '../words/index.ts';

/** Prints this for the minutes, above a line to sign. */
export function printResult(content: ComponentChildren): void {
  printSheet(
    <>
      {content}
      <p class="signature">{resultWords.keep.signature}</p>
    </>,
    'minutes',
  );
}
