/** Takes from Chromium's pages and workers everything that one of the oldest supported browsers lacks. */
import type { Routes } from '../../../relay/src/service/http.ts';
import { LACKING_GLOBALS, LACKING_MEMBERS } from '../../support/compatibility.ts';

/** Runs in the browser. */
function remove(globals: string[], members: string[][]) {
  for (const [owner, name] of members) {
    Reflect.deleteProperty(globalThis[owner] ?? {}, name.replace(/_static$/, ''));
    Reflect.deleteProperty(globalThis[owner]?.prototype ?? {}, name);
  }
  for (const name of globals) Reflect.deleteProperty(globalThis, name);
  if (!isSecureContext) return;
  // With no such algorithm, libp2p must sign in JavaScript.
  const { generateKey } = SubtleCrypto.prototype;
  SubtleCrypto.prototype.generateKey = function (algorithm, ...rest) {
    if (algorithm.name === 'Ed25519') return Promise.reject(new DOMException('', 'NotSupportedError'));
    return generateKey.call(this, algorithm, ...rest);
  };
}

/** Playwright calls the first in the page, and the tests read the clipboard. */
const isRemoved = (feature: string | string[]) => !/checkVisibility|Clipboard/.test(`${feature}`);
const LACKING = [LACKING_GLOBALS.filter(isRemoved), LACKING_MEMBERS.filter(isRemoved)];

export const REMOVAL = `(${remove})(...${JSON.stringify(LACKING)});`;
const WORKERS = /\/assets\/(main|helper-web)-[\w-]+\.js$/;

/** No script can be injected into a worker, so the host puts the removal before each that Chromium asks for. */
export const withOldWorkers =
  (site: Routes): Routes =>
  async (request, response) => {
    const { url, headers } = request;
    if (url === '/assets/removal.js')
      return response.writeHead(200, { 'content-type': 'text/javascript' }).end(REMOVAL);
    if (!WORKERS.test(url) || !headers['user-agent']?.includes('Chrome')) return site(request, response);
    const original = await fetch(`http://${headers.host}${url}`);
    for (const name of ['content-type', 'content-security-policy'])
      response.setHeader(name, original.headers.get(name));
    response.end(`import './removal.js';${await original.text()}`);
  };
