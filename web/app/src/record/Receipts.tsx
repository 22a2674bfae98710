import type { RecordEntry } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import { changeWords, recordWords } from '../words/index.ts';

const words = recordWords.receipt;
const FATES: Record<RecordEntry['fate'], { title: string; text: string }> = {
  counted: words.found,
  evidence: words.second,
  ...changeWords.fates,
};

/** Looks a receipt up in the record that has just passed. */
export function Found({ backend, code }: { backend: Backend; code: string }): VNode | null {
  const { value, failure } = useTask(
    async () => ({ entry: await backend.findReceipt(code) }),
    [backend, code],
  );
  if (!value) return <Refused title={words.invalid} failure={failure} />;
  const { entry } = value;
  const { title, text } = entry ? FATES[entry.fate] : words.missing;
  const tone = !entry || entry.fate === 'evidence' ? 'error' : entry.fate === 'counted' ? 'done' : 'warning';
  return (
    <Notice tone={tone} title={title}>
      <p>{text}</p>
    </Notice>
  );
}

export function ReceiptForm({ backend }: { backend: Backend }): VNode {
  const [typed, setTyped] = useState('');
  const [asked, setAsked] = useState<string>();
  const type = (value: string): void => {
    setTyped(value);
    setAsked(undefined);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    setAsked(typed);
  };
  return (
    <form onSubmit={submit}>
      <Field secret label={words.label} hint={words.hint} value={typed} onChange={type} />
      <button type="submit">{words.find}</button>
      {asked !== undefined && <Found backend={backend} code={asked} />}
    </form>
  );
}
