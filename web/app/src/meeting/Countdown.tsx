import type { AgendaItem } from 'ostraka';
import type { VNode } from 'preact';
import { Meter } from '../ui/Meter.tsx';
import { commonWords } from '../words/index.ts';
import { useAlarm } from './useClock.ts';

const words = commonWords.countdown;
const URGENT_SECONDS = 10;

/** Until a motion's close, by the relays' clocks. */
export function Countdown({
  item: { putAt, closesAt },
  skew,
}: {
  item: Pick<AgendaItem, 'putAt' | 'closesAt'>;
  skew: number;
}): VNode {
  const seconds = Math.max(0, Math.ceil((closesAt - skew - Date.now()) / 1_000));
  useAlarm(closesAt - skew - 1_000 * (seconds - 1));
  return (
    <div class={seconds <= URGENT_SECONDS ? 'countdown urgent' : 'countdown'}>
      <p role="timer" aria-label={words.name}>
        <strong>
          {Math.floor(seconds / 60)}:{`${seconds % 60}`.padStart(2, '0')}
        </strong>{' '}
        {seconds > 0 ? words.after : words.over}
      </p>
      <Meter share={(1_000 * seconds) / (closesAt - putAt)} />
    </div>
  );
}
