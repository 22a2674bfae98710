import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const SHOWN_MILLIS = 3_000;

interface Props {
  label: string;
  /** For screen readers, where several buttons have one label. */
  name?: string;
  text: string | (() => Promise<string>);
}

async function copy(text: Props['text']): Promise<void> {
  if (typeof text === 'string') return navigator.clipboard.writeText(text);
  // Browsers allow copying only during the click, so the clipboard is handed a promise.
  const blob = text().then((ready) => new Blob([ready], { type: 'text/plain' }));
  return navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
}

export function CopyButton({ label, name, text }: Props): VNode {
  const [outcome, setOutcome] = useState<'Copying…' | 'Copied' | 'Could not copy'>();
  useEffect(() => {
    if (outcome !== 'Copied') return undefined;
    const timer = setTimeout(() => setOutcome(undefined), SHOWN_MILLIS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const start = (): void => {
    setOutcome('Copying…');
    copy(text).then(
      () => setOutcome('Copied'),
      () => setOutcome('Could not copy'),
    );
  };
  return (
    <>
      <button type="button" class="copy" aria-label={name ?? label} onClick={start}>
        {outcome ?? label}
      </button>
      <span class="unseen" role="status">
        {outcome}
      </span>
    </>
  );
}
