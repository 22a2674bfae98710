import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { QrCode } from '../ui/QrCode.tsx';

/** Shows one person's link for them to scan. */
export function QrButton({ owner, link }: { owner: string; link: string }): VNode {
  const [isShown, setShown] = useState(false);
  const name = `QR code for ${owner}`;
  return (
    <>
      <button type="button" aria-label={name} onClick={() => setShown(true)}>
        QR
      </button>
      {isShown && (
        <dialog ref={showModal} aria-label={name} onClose={() => setShown(false)}>
          <h2 dir="auto">{owner}</h2>
          <QrCode text={link} name={name} />
          <p>Show it to this person only. Whoever scans it can vote in their place.</p>
          <div class="actions">
            <button type="button" onClick={(event) => event.currentTarget.closest('dialog')?.close()}>
              Done
            </button>
          </div>
        </dialog>
      )}
    </>
  );
}

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
}
