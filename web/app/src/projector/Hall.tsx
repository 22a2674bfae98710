import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { loadMembership } from '../storage/membership.ts';
import { type Issued, loadIssued } from '../storage/organiser.ts';
import { pageAddress } from '../ui/address.ts';
import { QrCode } from '../ui/QrCode.tsx';
import { useTask } from '../ui/useTask.ts';
import { projectorWords as words } from '../words/index.ts';

/**
 * A public link takes a member's device back to its own page, unless that is the organiser's too. Gives nothing
 * until it is known that the page stays.
 */
export function useStaying(
  network: string,
  organiser: string | undefined,
  id: string,
): { issued: Issued | undefined } | undefined {
  const { value: kept } = useTask(async () => {
    if (!organiser) return undefined;
    // A browser without storage is not the organiser's.
    const issued = await loadIssued({ network, organiser }, id).catch(() => undefined);
    return { issued, membership: issued ? undefined : loadMembership(id) };
  }, [organiser]);
  useEffect(() => {
    if (kept?.membership) location.replace(`#${kept.membership}`);
  }, [kept]);
  return kept?.membership ? undefined : kept;
}

export function JoinCode({ fragment, caption }: { fragment: string; caption: string }): VNode {
  return (
    <figure class="invitation">
      <QrCode text={`${pageAddress()}#${fragment}`} name={words.join.name} />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** Below what the projector shows. */
export function Foyer({ children }: { children: ComponentChildren }): VNode {
  const fill = (): void => {
    scrollTo(0, 0);
    document.documentElement.requestFullscreen().catch(() => undefined);
  };
  return (
    <div class="foyer">
      {document.fullscreenEnabled && (
        <button type="button" class="full-screen" onClick={fill}>
          {words.fullScreen}
        </button>
      )}
      {children}
    </div>
  );
}
