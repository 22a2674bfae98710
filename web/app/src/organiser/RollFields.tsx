import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Check, Field } from '../ui/Field.tsx';
import { figure, plural } from '../ui/format.ts';
import { type Draft, linesOf } from './draft.ts';

export type RollDraft = Pick<Draft, 'byName' | 'voters' | 'names'>;

interface Props {
  people: 'voters' | 'members';
  least: number;
  most: number;
  draft: RollDraft;
  onChange: (changes: Partial<RollDraft>) => void;
}

/** Who gets a link: a number of people, or their names. */
export function RollFields({ people, least, most, draft, onChange }: Props): VNode {
  const named = useMemo(() => linesOf(draft.names).length, [draft.names]);
  return (
    <>
      {draft.byName ? (
        <Field
          type="lines"
          secret
          label="Names"
          hint={`One on each line: ${plural(named, 'name')} so far. They label the links, and never leave this browser.`}
          value={draft.names}
          onChange={(names) => onChange({ names })}
        />
      ) : (
        <Field
          type="count"
          label={`Number of ${people}`}
          hint={`From ${least} to ${figure(most)}. Each gets a link, and nobody can be added later.`}
          value={draft.voters}
          onChange={(voters) => onChange({ voters })}
        />
      )}
      <Check
        label="Paste a list of names instead"
        value={draft.byName}
        onChange={(byName) => onChange({ byName })}
      />
    </>
  );
}
