import type { VNode } from 'preact';
import { Check, Field } from '../ui/Field.tsx';
import type { Draft } from './draft.ts';
import type { Office } from './office.ts';
import { RollFields } from './RollFields.tsx';

interface Props {
  office: Office;
  draft: Draft;
  onChange: (changes: Partial<Draft>) => void;
}

/** Who votes, and when. */
export function TermsEditor({ office, draft, onChange }: Props): VNode {
  const { limits } = office;
  const zone = `In your time zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll('_', ' ')}.`;
  return (
    <>
      <fieldset class="card">
        <legend>Voters</legend>
        <RollFields
          office={office}
          people="voters"
          least={limits.minVoters}
          most={limits.maxVoters}
          draft={draft}
          onChange={onChange}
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
