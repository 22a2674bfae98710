import type { ComponentChildren, VNode } from 'preact';

interface Props {
  /** An error is announced at once. */
  tone?: 'plain' | 'warning' | 'error';
  title?: string;
  children: ComponentChildren;
}

export function Notice({ tone = 'plain', title, children }: Props): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === 'error' ? 'alert' : undefined}>
      {title && <strong>{title}</strong>}
      {children}
    </div>
  );
}

/** Something under way, always with words. */
export function Busy({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="busy" role="status">
      {children}
    </p>
  );
}
