import type { Limits } from 'ostraka';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Check, Field } from '../ui/Field.tsx';
import { figure, plural } from '../ui/format.ts';
import { type Draft, linesOf } from './draft.ts';

interface Props {
  limits: Limits;
  draft: Draft;
  onChange: (changes: Partial<Draft>) => void;
}

/** Who votes, and when. */
export function TermsEditor({ limits, draft, onChange }: Props): VNode {
  const named = useMemo(() => linesOf(draft.names).length, [draft.names]);
  const zone = `In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll('_', ' ')}.`;
  return (
    <>
      <fieldset class="card">
        <legend>Voters</legend>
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
            label="Number of voters"
            hint={`From ${limits.minVoters} to ${figure(limits.maxVoters)}. Each gets a link, and nobody can be added later.`}
            value={draft.voters}
            onChange={(voters) => onChange({ voters })}
          />
        )}
        <Check
          label="Paste a list of names instead"
          value={draft.byName}
          onChange={(byName) => onChange({ byName })}
        />
      </fieldset>
      <fieldset class="card">
        <legend>Deadline</legend>
        <Field
          type="datetime-local"
          label="Voting closes"
          hint={`${zone} You can close it sooner.`}
          value={draft.closesAt}
          onChange={(closesAt) => onChange({ closesAt })}
        />
        <Check
          label="Start at a later time"
          value={draft.opensLater}
          onChange={(opensLater) => onChange({ opensLater })}
        />
        {draft.opensLater && (
          <Field
            type="datetime-local"
            label="Voting opens"
            hint={zone}
            value={draft.opensAt}
            onChange={(opensAt) => onChange({ opensAt })}
          />
        )}
      </fieldset>
    </>
  );
}
