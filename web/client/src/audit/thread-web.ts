import type { Thread, ThreadListener } from './share.ts';

/** It shares no memory, so the page needs no special headers. */
export function startThread({ onReply, onDeath }: ThreadListener): Thread {
  const worker = new Worker(new URL('./helper-web.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', ({ data }) => onReply(data));
  worker.addEventListener('error', (event) => {
    event.preventDefault();
    onDeath(event.message);
  });
  return { post: (question) => worker.postMessage(question), stop: () => worker.terminate() };
}
