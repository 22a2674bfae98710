/**
 * The service worker, which keeps this release's files so that a record can be checked with no connection.
 * It stores only the files of the build, each checked against its hash, and nothing that a page asks for.
 * The page itself comes from the host whenever that answers, and names its release's files by their contents.
 */
import { clientsClaim } from 'workbox-core';
import { matchPrecache, type PrecacheEntry, precacheAndRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';

/** Filled in by the build. */
declare const FILES: PrecacheEntry[];
declare function skipWaiting(): Promise<void>;

const PAGE = 'index.html';
const PAGE_PATHS = ['.', PAGE].map((path) => new URL(path, location.href).pathname);

// The first route that matches wins.
registerRoute(
  ({ sameOrigin, url }) => sameOrigin && PAGE_PATHS.includes(url.pathname),
  ({ request }) => fetch(request).catch(async () => (await matchPrecache(PAGE)) ?? Response.error()),
);
precacheAndRoute(FILES, { cleanURLs: false });
void skipWaiting();
clientsClaim();
