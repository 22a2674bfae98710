import { memberWasmSource, voterWasmSource } from '../../client/src/wasm-web.ts';
import { isFramed } from './embed/frame.ts';
import type { Launch } from './worker/main.ts';
import { mayAttend, mayBeFramed, onlyVotes } from './worker/roles.ts';

export interface Launched {
  worker: Worker;
  port: MessagePort;
  crashed: Promise<unknown>;
}

let early: { fragment: string; launched: Launched } | undefined;

function launch(part?: URL): Launched {
  const worker = new Worker(new URL('./worker/main.ts', import.meta.url), { type: 'module' });
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ port: port2, part: part?.href } satisfies Launch, [port2]);
  return {
    worker,
    port: port1,
    crashed: new Promise((resolve) => worker.addEventListener('error', resolve)),
  };
}

/** For a voter's link. The worker's files are most of a first visit, so they do not wait for the page's. */
export function launchEarly(): void {
  const fragment = location.hash.slice(1);
  if (isFramed() ? mayBeFramed(fragment) : onlyVotes(fragment))
    early = { fragment, launched: launch(mayAttend(fragment) ? memberWasmSource() : voterWasmSource()) };
}

/** The early one, if the address has not changed since, or else a new one. */
export function takeWorker(): Launched {
  const taken = early;
  early = undefined;
  if (taken?.fragment === location.hash.slice(1)) return taken.launched;
  taken?.launched.worker.terminate();
  return launch();
}
