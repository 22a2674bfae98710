import type { ComponentChildren, VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { commonWords } from '../words/index.ts';

interface Props {
  /** The button that asks. */
  label: string;
  question: string;
  /** The button that agrees. */
  yes: string;
  no?: string;
  onConfirm: () => void;
  children: ComponentChildren;
}

/** A button for something that cannot be undone. */
export function Confirm({
  label,
  question,
  yes,
  no = commonWords.cancel,
  onConfirm,
  children,
}: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const confirm = (): void => {
    dialog.current?.close();
    // The button that asked is about to go, and would take the focus with it.
    document.querySelector('h1')?.focus({ preventScroll: true });
    onConfirm();
  };
  return (
    <>
      <button type="button" onClick={() => dialog.current?.showModal()}>
        {label}
      </button>
      <dialog ref={dialog} aria-labelledby={id} aria-describedby={`${id}-text`}>
        <h2 id={id}>{question}</h2>
        <p id={`${id}-text`}>{children}</p>
        <div class="actions">
          <button type="button" onClick={() => dialog.current?.close()}>
            {no}
          </button>
          <button type="button" class="danger" onClick={confirm}>
            {yes}
          </button>
        </div>
      </dialog>
    </>
  );
}
