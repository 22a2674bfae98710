import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { recordWords } from '../words/index.ts';

const words = recordWords.page;

/** Takes a file that is dropped anywhere on the page. Says whether one is hovering. */
export function useDrop(onFile: (file: File) => void): boolean {
  const [hovering, setHovering] = useState(false);
  const latest = useRef(onFile);
  latest.current = onFile;
  useEffect(() => {
    const listening = new AbortController();
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setHovering(event.type === 'dragover');
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) latest.current(file);
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      addEventListener(type, handle, { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);
  return hovering;
}

export function FilePicker(props: { label: string; hovering: boolean; onFile: (file: File) => void }): VNode {
  const pick = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    const file = input.files?.[0];
    // So that the same file can be chosen again.
    input.value = '';
    if (file) props.onFile(file);
  };
  return (
    <label class={props.hovering ? 'drop hovering' : 'drop'}>
      <input type="file" class="unseen" aria-label={props.label} onChange={pick} />
      <strong>{props.label}</strong>
      <span class="muted">{words.drop}</span>
    </label>
  );
}
