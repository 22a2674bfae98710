import type { VNode } from 'preact';
import { percent } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { Steps } from '../ui/Steps.tsx';
import { recordWords as words } from '../words/index.ts';
import type { Progress } from './useRecord.ts';

/** A download or a check under way. */
export function Working({ progress, onCancel }: { progress: Progress; onCancel: () => void }): VNode {
  const { step, share } = progress;
  const title = step === 'download' ? words.downloading : words.checking;
  return (
    <div class="working">
      <Busy>{title}</Busy>
      <div
        class="track"
        role="progressbar"
        aria-label={title}
        aria-valuenow={Math.floor(100 * share)}
        aria-valuetext={percent(share, 1)}
      >
        <div class="bar" style={{ width: `${100 * share}%` }} />
      </div>
      {step !== 'download' && (
        <Steps steps={Object.values(words.steps)} current={Object.keys(words.steps).indexOf(step)} />
      )}
      <button type="button" onClick={onCancel}>
        {words.cancel}
      </button>
    </div>
  );
}
