import { useEffect, useState } from 'preact/hooks';
import { type Failure, failureOf, isNotOnLog } from '../failure.ts';
import type { Issued, PollState } from '../storage/organiser.ts';
import type { OrganiserContext } from './context.ts';

const PAUSE_MILLIS = 5_000;

interface Sight {
  /** By the poll's id. */
  states: Record<string, PollState | undefined>;
  trouble?: Failure | undefined;
}

/**
 * Keeps reading the polls that have not ended, and looking for whatever is not confirmed. `onChanged` is called
 * when what this browser keeps has changed for that.
 */
export function usePollStates({ service }: OrganiserContext, issued: Issued[], onChanged: () => void): Sight {
  const [sight, setSight] = useState<Sight>({ states: {} });
  useEffect(() => {
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const review = async (): Promise<void> => {
      let hasChanged = false;
      // One at a time and the newest first, so that a long past holds nothing up.
      for (const kept of issued.filter(({ kind, opened, end }) => !opened || (kind === 'poll' && !end))) {
        try {
          const state = await service.review(kept);
          setSight(({ states }) => ({ states: { ...states, [kept.id]: state } }));
          hasChanged ||= !kept.opened || state?.stage === 'closed' || state?.stage === 'cancelled';
        } catch (error) {
          const trouble = failureOf(error);
          if (!isNotOnLog(trouble)) {
            setSight(({ states }) => ({ states, trouble }));
            break;
          }
          setSight(({ states }) => ({ states }));
        }
        if (!isWanted) return;
      }
      if (!isWanted) return;
      if (hasChanged) onChanged();
      else timer = setTimeout(review, PAUSE_MILLIS);
    };
    void review();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [service, issued]);
  return sight;
}
