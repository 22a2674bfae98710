/**
 * The service worker, which keeps this release's files so that the pages open without their host. As
 * `offline.js?voter=de` it keeps only what a voter needs in that language, and with `&weights` what a weighted poll adds.
 * With `&member` it keeps what meetings need in place of a poll's module, and with `&poll` too, both.
 * It stores only the files of the build, each checked against its hash, and nothing that a page asks for.
 * The page itself comes from the host whenever that answers, and names its release's files by their contents.
 */
import { clientsClaim } from 'workbox-core';
import { matchPrecache, type PrecacheEntry, precacheAndRoute } from 'workbox-precaching';
import { registerRoute } from 'workbox-routing';

/** Filled in by the build. `voters` has the languages in which a voter needs the file, or else the part that does. */
declare const FILES: (PrecacheEntry & { voters: string[] })[];
declare function skipWaiting(): Promise<void>;

const PAGE = 'index.html';
const PAGE_PATHS = ['.', PAGE].map((path) => new URL(path, location.href).pathname);
const PATIENCE_MILLIS = 4_000;

/** The host's page, unless the host fails, is slow, or is a proxy with nothing behind it. */
async function page(request: Request): Promise<Response> {
  const [fresh, kept] = [fetch(request), matchPrecache(PAGE).catch(() => undefined)];
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MILLIS));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  return answer && answer.status < 500 ? answer : ((await kept) ?? fresh);
}

const asked = new URLSearchParams(location.search);
const language = asked.get('voter');
const parts = ['weights', 'member', 'poll'].filter(
  (part) => asked.has(part) || (part === 'poll' && !asked.has('member')),
);

// The first route that matches wins.
registerRoute(
  ({ sameOrigin, url }) => sameOrigin && PAGE_PATHS.includes(url.pathname),
  ({ request }) => page(request),
);
precacheAndRoute(
  FILES.filter(
    ({ voters }) => language === null || [language, ...parts].some((part) => voters.includes(part)),
  ),
  { cleanURLs: false },
);
void skipWaiting();
clientsClaim();
