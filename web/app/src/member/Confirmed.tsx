import type { OwnBallot } from 'ostraka';
import type { VNode } from 'preact';
import { Notice } from '../ui/Notice.tsx';
import { memberWords } from '../words/meeting/index.ts';

const words = memberWords.confirming;

/** A sealed ballot, while the motion is still open. The device has forgotten what it holds. */
export function Confirmed({ ballot }: { ballot: OwnBallot }): VNode {
  const { title, text } = ballot.isDeposited ? words.held : words.sending;
  return (
    <div role="status">
      <Notice tone={ballot.isDeposited ? 'done' : 'plain'} title={title}>
        <p>{text}</p>
      </Notice>
    </div>
  );
}
