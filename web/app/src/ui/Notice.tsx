import type { ComponentChildren, VNode } from 'preact';

interface Props {
  /** An error is announced at once. Only what this device verified is `done`. */
  tone?: 'plain' | 'done' | 'warning' | 'error';
  title?: string;
  children: ComponentChildren;
}

const ROLES = { plain: undefined, done: 'status', warning: undefined, error: 'alert' } as const;

export function Notice({ tone = 'plain', title, children }: Props): VNode {
  return (
    <div class={`notice ${tone}`} role={ROLES[tone]}>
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
