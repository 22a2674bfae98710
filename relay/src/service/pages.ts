import { existsSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import sirv from 'sirv';
import { PAGES } from '../layout.ts';

/** The page's own, stricter policy cannot bind its worker or forbid framing. Only a header can. */
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:; frame-ancestors 'none'";

export function servePages(): RequestListener {
  if (!existsSync(PAGES)) throw new Error('the pages are not built; run `npm run build`');
  // `dev` looks at the disk for each request, so a rebuild shows without a restart.
  return sirv(PAGES, {
    dev: true,
    etag: true,
    brotli: true,
    gzip: true,
    setHeaders: (response) => {
      response.setHeader('x-content-type-options', 'nosniff');
      response.setHeader('content-security-policy', POLICY);
    },
  });
}
