import { fragmentOf } from 'ostraka/link-text';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Field } from './Field.tsx';
import { Refused } from './Problem.tsx';
import { useAction } from './useAction.ts';

interface Props {
  label: string;
  hint: string;
  /** The button. */
  submit: string;
  /** The title of a refusal. */
  invalid: string;
  /** Rejects if the link will not do. */
  onLink: (fragment: string) => Promise<void>;
}

/** Asks for a link to be pasted. */
export function LinkField({ label, hint, submit, invalid, onLink }: Props): VNode {
  const [typed, setTyped] = useState('');
  const reading = useAction();
  const read = (event: Event): void => {
    event.preventDefault();
    reading.run(async () => {
      await onLink(fragmentOf(typed));
      setTyped('');
    });
  };
  return (
    <form onSubmit={read}>
      <Field secret label={label} hint={hint} value={typed} onChange={setTyped} />
      <button type="submit">{submit}</button>
      <Refused title={invalid} failure={reading.failure} />
    </form>
  );
}
