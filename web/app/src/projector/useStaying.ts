import { useEffect } from 'preact/hooks';
import { loadMembership } from '../storage/membership.ts';
import { type Issued, loadIssued } from '../storage/organiser.ts';
import { useTask } from '../ui/useTask.ts';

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
