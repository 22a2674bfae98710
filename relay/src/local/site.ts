/** One address for a local network: the pages, `network.json`, and the relays' HTTP routes. */
import { existsSync } from 'node:fs';
import type { RequestListener, ServerResponse } from 'node:http';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { pathOf, reply } from '../service/http.ts';
import type { LocalNetwork } from './network.ts';

const PAGES = fileURLToPath(new URL('../../../dist/pages', import.meta.url));

/** The page's own, stricter policy cannot bind its worker or forbid framing. Only a header can. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:; frame-ancestors 'none'";

/** `network` gives nothing until the relays are up. */
export function site(network: () => LocalNetwork | undefined): RequestListener {
  if (!existsSync(PAGES)) throw new Error('the pages are not built; run `npm run build`');
  // `dev` looks at the disk for each request, so a rebuild shows without a restart.
  const pages = sirv(PAGES, {
    dev: true,
    etag: true,
    setHeaders: (response) => {
      response.setHeader('x-content-type-options', 'nosniff');
      response.setHeader('content-security-policy', POLICY);
    },
  });
  return (request, response) => {
    const [path, running] = [pathOf(request.url), network()];
    if (!['/network.json', '/health', '/metrics'].includes(path)) pages(request, response);
    else if (!running) reply(response, 503, { error: 'the relays are starting' });
    else if (path === '/network.json') reply(response, 200, running.directory);
    else void forward(running, path, response);
  };
}

/** Answers for the first relay that succeeds. */
async function forward(network: LocalNetwork, path: string, response: ServerResponse): Promise<void> {
  for (const relay of network.relays) {
    try {
      const answer = await fetch(relay.url + path, { signal: AbortSignal.timeout(2_000) });
      const isJson = answer.headers.get('content-type') === 'application/json';
      const body = isJson ? ((await answer.json()) as object) : await answer.text();
      if (answer.ok) return reply(response, 200, body);
    } catch {
      // That relay is down.
    }
  }
  reply(response, 503, { error: 'no relay is caught up' });
}
