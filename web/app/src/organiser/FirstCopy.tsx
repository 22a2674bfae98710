import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Screen } from '../ui/Screen.tsx';
import { Backup } from './Backup.tsx';
import type { OrganiserContext } from './context.ts';

/** The last step of making a register. */
export function FirstCopy({
  context,
  title,
  onDone,
}: {
  context: OrganiserContext;
  title: string;
  onDone: () => void;
}): VNode {
  const [isSaved, setSaved] = useState(false);
  return (
    <Screen title="Save a copy of your register" context={title}>
      <p>
        Your members and their links exist only in this browser, which may delete them: Safari does after
        seven days without a visit. Without a copy you could hold no more votes with these links.
      </p>
      <Backup context={context} primary onSaved={() => setSaved(true)} />
      {isSaved && (
        <button type="button" class="primary" onClick={onDone}>
          Go to the register
        </button>
      )}
    </Screen>
  );
}
