import type { VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { pageAddress } from '../ui/address.ts';
import { QrCode } from '../ui/QrCode.tsx';
import { saveFile } from '../ui/save.ts';
import { useTask } from '../ui/useTask.ts';
import { registerWords } from '../words/index.ts';

const words = registerWords.key;

interface Props {
  backend: Backend;
  link: { network: string; register: string; secret: string };
  title: string;
  isSaved: boolean;
  onSaved: () => void;
}

/** An enrolled key's copy is a link, for a file or for another device's camera. */
export function OwnKey({
  backend,
  link: { network, register, secret },
  title,
  isSaved,
  onSaved,
}: Props): VNode {
  const fragment = useTask(
    () => backend.encodeLink({ role: 'standing', network, register, secret }),
    [secret],
  ).value;
  const address = `${pageAddress()}#${fragment}`;
  const save = (): void => {
    saveFile(
      `voting-key-${register.slice(0, 8)}.txt`,
      new Blob([`${words.file(title)}\r\n\r\n${address}\r\n`], { type: 'text/plain' }),
    );
    onSaved();
  };
  return (
    <details class={isSaved ? 'own-key' : 'own-key notice warning'} open={!isSaved}>
      <summary>{isSaved ? words.summary : words.urge}</summary>
      <p>{words.text}</p>
      {fragment && (
        <>
          <button type="button" onClick={save}>
            {words.download}
          </button>
          <details>
            <summary>{words.show}</summary>
            <QrCode text={address} name={words.code} />
          </details>
        </>
      )}
    </details>
  );
}
