import type { FunctionComponent, VNode } from 'preact';
import { loadCountMessages } from '../words/count/load.ts';
import { loadMeetingMessages } from '../words/meeting/load.ts';
import { loadOrganiserMessages } from '../words/organiser/load.ts';
import { Waiting } from './Problem.tsx';
import { useTask } from './useTask.ts';

/** A page whose code is fetched when it is first shown, so that a voter does not download it. */
export function lazy<P extends object>(
  fetch: () => Promise<FunctionComponent<P>>,
  meanwhile: VNode | null = null,
): FunctionComponent<P> {
  return (props) => {
    const { value: Page, failure } = useTask(fetch, []);
    if (failure) return <Waiting failure={failure} />;
    return Page ? <Page {...props} /> : meanwhile;
  };
}

/** For a page that reads `words/count`, which must be there before its module runs. */
export function lazyWithCounts<P extends object>(
  fetch: () => Promise<FunctionComponent<P>>,
  meanwhile: VNode | null = null,
): FunctionComponent<P> {
  return lazy(() => loadCountMessages().then(fetch), meanwhile);
}

/** The same for `words/meeting` too. */
export function lazyForMeetings<P extends object>(
  fetch: () => Promise<FunctionComponent<P>>,
  meanwhile: VNode | null = null,
): FunctionComponent<P> {
  return lazy(() => Promise.all([loadMeetingMessages(), loadCountMessages()]).then(fetch), meanwhile);
}

/** The same for those two and `words/organiser`. */
export function lazyForOrganisers<P extends object>(
  fetch: () => Promise<FunctionComponent<P>>,
  meanwhile: VNode | null = null,
): FunctionComponent<P> {
  return lazy(
    () => Promise.all([loadOrganiserMessages(), loadMeetingMessages(), loadCountMessages()]).then(fetch),
    meanwhile,
  );
}
