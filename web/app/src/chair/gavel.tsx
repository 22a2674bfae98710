import type { Remote } from 'comlink';
import type { Chair } from 'ostraka';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Office } from '../organiser/office.ts';
import type { Scene } from '../room/scene.ts';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';

/** The part of the page that an order came from, which is where its fate is shown. A number is an item's. */
type Spot = 'floor' | 'business' | 'roll' | 'end' | number;

/** Gives the chair's orders one at a time, since each builds on the last. */
interface Gavel {
  busy: boolean;
  order(spot: Spot, give: (chair: Remote<Chair>) => Promise<unknown>): void;
  fate(spot: Spot): VNode | null;
}

/** What every part of the chair's page works with. */
export interface Chairing {
  office: Office;
  scene: Scene;
  gavel: Gavel;
}

export function useGavel({ desk }: Office, room: string, refresh: () => Promise<void>): Gavel {
  const chair = useMemo(() => desk.chair(room), [desk, room]);
  const { busy, failure, run } = useAction();
  const [last, setLast] = useState<Spot>();
  // After any other failure the order may have reached the log unseen.
  const isSure = failure?.code === 'refused' || failure?.code === 'invalid-input';
  return {
    busy,
    order: (spot, give) =>
      run(async () => {
        setLast(spot);
        await give(await chair);
        await refresh();
        // What an order changes is at the top of the page.
        scrollTo(0, 0);
      }),
    fate(spot) {
      if (spot !== last) return null;
      return busy ? (
        <Busy>Telling the relays…</Busy>
      ) : (
        <Refused
          title={isSure ? 'That was not done' : 'The relays have not confirmed that'}
          failure={failure}
        />
      );
    },
  };
}

interface OrderProps {
  gavel: Gavel;
  spot: Spot;
  give: (chair: Remote<Chair>) => Promise<unknown>;
  primary?: boolean;
  /** Shown, but not yet allowed. */
  barred?: boolean;
  children: string;
}

export function Order({ gavel, spot, give, primary, barred, children }: OrderProps): VNode {
  return (
    <button
      type="button"
      class={primary ? 'primary' : undefined}
      aria-disabled={gavel.busy || barred}
      onClick={() => !barred && gavel.order(spot, give)}
    >
      {children}
    </button>
  );
}
