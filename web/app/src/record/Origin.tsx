import type { Audited } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { FactList } from '../ui/Facts.tsx';
import { Field } from '../ui/Field.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { recordWords } from '../words/record.ts';
import type { Expected } from './expected.ts';

const words = recordWords.origin;

/** The record's ids, each with the link's if there is one. */
export function Ids({ audited, expected }: { audited: Audited; expected: Expected }): VNode {
  const facts = (['network', 'poll'] as const).flatMap((id): [string, string][] => {
    const [name, ours, theirs] = [words[id], expected[id], audited[id]];
    if (!ours) return [[name, theirs]];
    if (ours === theirs) return [[words.same(name), theirs]];
    return [
      [words.inRecord(name), theirs],
      [words.inLink(name), ours],
    ];
  });
  return <FactList facts={[...facts, [words.organiser, audited.organiser]]} />;
}

/** Asks for the poll's link, and keeps only its ids. */
export function LinkForm({ backend, onLink }: { backend: Backend; onLink: (ids: Expected) => void }): VNode {
  const [typed, setTyped] = useState('');
  const reading = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    reading.run(async () => {
      onLink(await backend.idsOf(typed.slice(typed.indexOf('#') + 1).trim()));
      setTyped('');
    });
  };
  return (
    <form onSubmit={submit}>
      <Field secret label={words.label} hint={words.hint} value={typed} onChange={setTyped} />
      <button type="submit">{words.compare}</button>
      <Refused title={words.invalid} failure={reading.failure} />
    </form>
  );
}
