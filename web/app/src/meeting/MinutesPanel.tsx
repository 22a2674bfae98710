import { proxy } from 'comlink';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CheckLink } from '../record/CheckLink.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { saveFile } from '../ui/save.ts';
import { useAction } from '../ui/useAction.ts';
import { commonWords, minutesWords } from '../words/index.ts';
import { meetingWords } from '../words/meeting/index.ts';
import type { MinutesFile, OnProgress } from '../worker/minutes.ts';
import { Incomplete } from './Incomplete.tsx';
import { lackingIn, sceneOfMinutes } from './minuted.ts';
import { readableMinutes } from './readable.tsx';
import type { Scene } from './scene.ts';

const words = { ...minutesWords.panel, ...meetingWords.minutes, title: minutesWords.panel.title };

interface Props {
  scene: Scene;
  fetch: (onProgress: OnProgress) => Promise<MinutesFile>;
  isChairs?: boolean;
}

/** The minutes are checked on this device before they are saved. */
export function MinutesPanel({ scene, fetch, isChairs = false }: Props): VNode {
  const [lacking, setLacking] = useState<string[]>([]);
  const [progress, setProgress] = useState('');
  const saving = useAction();
  const save = async (isReadable: boolean): Promise<void> => {
    setLacking([]);
    setProgress(words.checking);
    const { file, minutes } = await fetch(
      proxy((done: number, of: number) =>
        setProgress(done + 1 < of ? words.fetching(done + 1, of) : words.checking),
      ),
    );
    const [name, html] = [
      `${commonWords.files.minutes}-${scene.id.slice(0, 8)}`,
      await readableMinutes(minutes, scene.names),
    ];
    if (isReadable) saveFile(`${name}.html`, new Blob([html], { type: 'text/html' }));
    else if ('room' in minutes) saveFile(`${name}.ostraka`, file);
    else saveFile(`${name}.zip`, await withReadable(file, html));
    setLacking(lackingIn(sceneOfMinutes(minutes)));
  };
  const download = (label: string, isReadable: boolean): VNode => (
    <button type="button" aria-disabled={saving.busy} onClick={() => saving.run(() => save(isReadable))}>
      {label}
    </button>
  );
  const isCounting = scene.floor?.phase === 'counting' || scene.floor?.phase === 'slow';
  return (
    <section aria-label={words.title}>
      <h2>{words.title}</h2>
      {scene.status && (
        <p>
          {words.why} {isChairs ? words.named : words.unnamed}
        </p>
      )}
      <div class="actions">
        {download(words.download, false)}
        {download(words.readable, true)}
      </div>
      {saving.busy && <Busy>{isCounting ? words.waiting : progress}</Busy>}
      <div role="status">
        <Incomplete titles={lacking} />
      </div>
      <Refused title={words.failed} failure={saving.failure} />
      <CheckLink network={scene.network} id={scene.id} />
    </section>
  );
}

async function withReadable(zip: Blob, html: string): Promise<Blob> {
  const { strToU8, unzipSync, zipSync } = await import('fflate');
  const files = { 'minutes.html': strToU8(html), ...unzipSync(new Uint8Array(await zip.arrayBuffer())) };
  return new Blob([new Uint8Array(zipSync(files, { level: 0 }))], { type: 'application/zip' });
}
