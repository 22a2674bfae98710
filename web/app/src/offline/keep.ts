import { isFramed } from '../embed/frame.ts';
import { language } from '../words/language.ts';
import { mayAttend, onlyVotes } from '../worker/roles.ts';

const WEIGHTS = '&weights';

let isWeighing = false;

/**
 * Has the browser keep the pages, so that they open while their host is gone: for a voter's link only what that
 * needs, and otherwise all. Call it once the page has loaded its own files, which the browser then need not fetch
 * again. It must never follow from a vote, whose time the host would learn.
 */
export function keepPages(): void {
  // Private windows and plain HTTP refuse, and the pages work as before.
  if (!isFramed()) register(location.hash.slice(1)).catch(() => undefined);
}

/** Has it keep what a weighted poll needs too. Call it when such a poll is opened. */
export function keepWeighing(): void {
  if (!isWeighing && !isFramed()) addWeights().catch(() => undefined);
}

async function addWeights(): Promise<void> {
  isWeighing = true;
  // A worker that starts deletes the files that it does not know, so the one before must have finished.
  const { active } = await navigator.serviceWorker.ready;
  if (active?.state === 'activating')
    await new Promise((resolve) => active.addEventListener('statechange', resolve, { once: true }));
  keepPages();
}

async function register(fragment: string): Promise<void> {
  const whole = new URL('offline.js', location.href).href;
  const { installing, waiting, active } = (await navigator.serviceWorker.getRegistration()) ?? {};
  const scripts = [installing, waiting, active].map((worker) => worker?.scriptURL);
  const weights = isWeighing || scripts.some((script) => script?.endsWith(WEIGHTS)) ? WEIGHTS : '';
  const has = (part: string): boolean => scripts.some((script) => script?.includes(part));
  const isMember = mayAttend(fragment) || has('&member');
  // A member's module would do for a poll too, but a poll's link asks for its own.
  const hadPoll = has('&poll') || (has('?voter') && !has('&member'));
  const member = isMember ? `&member${hadPoll || !mayAttend(fragment) ? '&poll' : ''}` : '';
  await navigator.serviceWorker.register(
    onlyVotes(fragment) && !scripts.includes(whole) ? `${whole}?voter=${language}${member}${weights}` : whole,
  );
}
