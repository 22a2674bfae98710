/**
 * The worker behind one link, or behind the verify page. It lives until the page leaves that address.
 * It is tiny, so that the WASM is on its way before the rest of the script.
 */
/// <reference types="vite/client" />
// Built apart, that is two files. As a plain dynamic import it would be split into a dozen.
import apiUrl from './api.ts?worker&url';

export interface Launch {
  /** Holds the page's calls until they can be answered. */
  port: MessagePort;
  /** The address of the part of the core that the link needs, if a part will do. */
  part: string | undefined;
}

/** Chromium loads its locales once for all threads, in what would be the page's longest task. */
function loadLocales(): void {
  for (const value of [0, new Date()]) value.toLocaleString('en');
}

async function start({ port, part }: Launch): Promise<void> {
  const fetched = part === undefined ? undefined : fetch(part);
  // The call that needs it reports that.
  fetched?.catch(() => undefined);
  if (fetched) setTimeout(loadLocales);
  const { serve }: typeof import('./api.ts') = await import(/* @vite-ignore */ apiUrl);
  serve(port, fetched);
}

addEventListener('message', ({ data }: MessageEvent<Launch>) => start(data).catch(reportError), {
  once: true,
});
