/**
 * Asks the browser never to clear this site's storage by itself. Call it on the page, from a press: Firefox asks
 * the person. Nothing waits for the answer or relies on it, since only a saved copy is safe.
 */
export function keepStorage(): void {
  // Pages that are not served over HTTPS have no `storage`, nor has WebKitGTK.
  navigator.storage?.persist().catch(() => undefined);
}
