import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { startBackend } from '../backend.ts';
import { FilePicker, useDrop } from '../record/FilePicker.tsx';
import { Field } from '../ui/Field.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';

export function RestorePage(): VNode {
  const [file, setFile] = useState<File>();
  const [passphrase, setPassphrase] = useState('');
  const restoring = useAction();
  const restore = (event: Event): void => {
    event.preventDefault();
    restoring.run(async () => {
      if (!file) return;
      const { backend, stop } = startBackend(() => location.reload());
      location.replace(`#${await backend.restore(file, passphrase).finally(stop)}`);
    });
  };
  return (
    <Screen title="Restore a backup">
      <p>
        It brings an organiser’s polls, meetings, draws and links into this browser, and removes nothing. The
        file is not sent anywhere.
      </p>
      <FilePicker label={file?.name ?? 'Choose the backup'} hovering={useDrop(setFile)} onFile={setFile} />
      {file && (
        <form noValidate onSubmit={restore}>
          <Field type="password" secret label="Passphrase" value={passphrase} onChange={setPassphrase} />
          <Refused title="Nothing was restored" failure={restoring.failure} />
          <button type="submit" class="primary" aria-disabled={restoring.busy}>
            Restore
          </button>
        </form>
      )}
    </Screen>
  );
}
