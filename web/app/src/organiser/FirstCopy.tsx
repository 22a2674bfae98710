import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Screen } from '../ui/Screen.tsx';
import { Backup } from './Backup.tsx';
import type { IssuedProps } from './context.ts';

/** The last step of making a register. */
export function FirstCopy({ context, issued: { title, isMailed }, onChanged }: IssuedProps): VNode {
  const [isSaved, setSaved] = useState(false);
  return (
    <Screen title="Save a copy of your register" context={title}>
      <p>
        {isMailed ? 'Your list of members exists' : 'Your members and their links exist'} only in this
        browser, which may delete what it stores: Safari does after seven days without a visit. Without a copy
        you could hold no more votes with these links.
      </p>
      <Backup context={context} primary onSaved={() => setSaved(true)} />
      {isSaved && (
        <button type="button" class="primary" onClick={onChanged}>
          Go to the register
        </button>
      )}
    </Screen>
  );
}
