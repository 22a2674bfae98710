import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { refusal } from '../failure.ts';
import { markBackedUp } from '../storage/backup.ts';
import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { saveFile } from '../ui/save.ts';
import { useAction } from '../ui/useAction.ts';
import type { OrganiserContext } from './context.ts';

interface Props {
  context: OrganiserContext;
  primary?: boolean;
  onSaved?: () => void;
}

/** Saves all that this browser keeps for the organiser. */
export function Backup({ context, primary, onSaved }: Props): VNode {
  const [[passphrase, again], setTyped] = useState<[string, string]>(['', '']);
  const [isSaved, setSaved] = useState(false);
  const saving = useAction();
  const save = (event: Event): void => {
    event.preventDefault();
    saving.run(async () => {
      if (passphrase !== again) throw refusal('invalid-input', 'the two passphrases differ');
      const { file, ids } = await context.service.backup(passphrase);
      saveFile(`organiser-${new Date().toISOString().slice(0, 10)}.ostraka-backup`, file);
      await markBackedUp(context.owner, ids);
      setTyped(['', '']);
      setSaved(true);
      onSaved?.();
    });
  };
  if (isSaved) {
    return (
      <Notice tone="done" title="The backup is in your downloads">
        <p>Copy it to another place. To use it, choose “Restore a backup” on the home page.</p>
      </Notice>
    );
  }
  return (
    <form noValidate onSubmit={save}>
      <Field
        type="password"
        secret
        label="Passphrase"
        hint="Four unrelated words will do. Write it down: nobody can recover it, and with the file it gives your lists and every link that you made yourself."
        value={passphrase}
        onChange={(typed) => setTyped([typed, again])}
      />
      <Field
        type="password"
        secret
        label="Passphrase again"
        value={again}
        onChange={(typed) => setTyped([passphrase, typed])}
      />
      <Refused title="No backup was made" failure={saving.failure} />
      <button type="submit" class={primary ? 'primary' : undefined} aria-disabled={saving.busy}>
        Download a backup
      </button>
    </form>
  );
}
