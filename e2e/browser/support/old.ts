import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';
import { PAGES } from '../../../relay/src/layout.ts';
import { LACKING_GLOBALS, LACKING_MEMBERS } from '../../support/compatibility.ts';

/** Runs in the browser. */
function remove(globals: string[], members: string[][]) {
  for (const [owner, name] of members) {
    for (const holder of [globalThis[owner], globalThis[owner]?.prototype])
      if (holder) Reflect.deleteProperty(holder, name);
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

const REMOVAL = `(${remove})(...${JSON.stringify([LACKING_GLOBALS, LACKING_MEMBERS])});`;
const WORKERS = /\/assets\/(main|helper-web)-[\w-]+\.js$/;

/** Takes from Chromium's pages and workers everything that one of the oldest supported browsers lacks. */
export async function makeOld(context: BrowserContext) {
  await context.addInitScript(REMOVAL);
  const contentType = 'text/javascript';
  await context.route('**/removal.js', (route) => route.fulfill({ contentType, body: REMOVAL }));
  await context.route(WORKERS, (route) => {
    const script = readFileSync(join(PAGES, new URL(route.request().url()).pathname), 'utf8');
    return route.fulfill({ contentType, body: `import './removal.js';${script}` });
  });
}
