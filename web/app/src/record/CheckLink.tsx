import type { VNode } from 'preact';
import { minutesWords } from '../words/index.ts';
import { verifyHref } from './expected.ts';

/** To the verify page, for the minutes of the meeting or register with this id. */
export function CheckLink({ network, id }: { network: string; id: string }): VNode {
  return (
    <p>
      <a href={verifyHref({ network, poll: id })} target="_blank" rel="noopener">
        {minutesWords.panel.check}
      </a>
    </p>
  );
}
