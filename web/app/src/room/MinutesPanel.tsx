import type { VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { verifyHref } from '../record/expected.ts';
import { Refused } from '../ui/Problem.tsx';
import { saveFile } from '../ui/save.ts';
import { useAction } from '../ui/useAction.ts';
import { minutesWords } from '../words/index.ts';
import { readableMinutes } from './readable.tsx';
import type { Scene } from './scene.ts';

const words = minutesWords.panel;

export function MinutesPanel(props: { backend: Backend; network: string; scene: Scene }): VNode {
  const { status, names } = props.scene;
  const saving = useAction();
  const download = (label: string, type: 'ostraka' | 'html'): VNode => {
    const save = async (): Promise<void> => {
      const { file, minutes } = await props.backend.minutes(status.id);
      saveFile(
        `minutes-${status.id.slice(0, 8)}.${type}`,
        type === 'html' ? readableMinutes(minutes, names) : file,
      );
    };
    return (
      <button type="button" aria-disabled={saving.busy} onClick={() => saving.run(save)}>
        {label}
      </button>
    );
  };
  return (
    <section aria-label={words.title}>
      <h2>{words.title}</h2>
      <p>
        {words.why} {names.length > 0 && words.named}
      </p>
      <div class="actions">
        {download(words.download, 'ostraka')}
        {download(words.readable, 'html')}
      </div>
      <Refused title={words.failed} failure={saving.failure} />
      <p>
        <a href={verifyHref({ network: props.network, poll: status.id })} target="_blank" rel="noopener">
          {words.check}
        </a>
      </p>
    </section>
  );
}
