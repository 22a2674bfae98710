/** The oldest browsers that the pages and the library run in. `web/app/src/browser-check.ts` tells older ones so. */
export const OLDEST = { ios: 16.4, safari: 16.4, chrome: 110, edge: 110, firefox: 115 };

/** The same, as Vite takes them. */
export const TARGET = Object.entries(OLDEST).map(([browser, version]) => `${browser}${version}`);
