import type { VNode } from 'preact';
import { CopyButton } from '../ui/CopyButton.tsx';

/** A link to copy. It is not an anchor, so that a stray click does not open someone's ballot. */
export function LinkRow({ label, name, link }: { label: string; name: string; link: string }): VNode {
  return (
    <div class="link-row">
      <bdi>{label}</bdi>
      <input
        type="text"
        readOnly
        aria-label={name}
        value={link}
        onFocus={(event) => event.currentTarget.select()}
      />
      <CopyButton label="Copy" name={`Copy: ${name}`} text={link} />
    </div>
  );
}
