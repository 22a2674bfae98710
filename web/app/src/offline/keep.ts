/**
 * Has the browser keep the pages, so that the verify page opens with no connection. That downloads all of
 * them, so it is not for a page that has yet to vote. Nor may it follow a vote, whose time the host would learn.
 */
export function keepPages(): void {
  // Private windows and plain HTTP refuse, and the pages work as before.
  navigator.serviceWorker?.register('offline.js').catch(() => undefined);
}
