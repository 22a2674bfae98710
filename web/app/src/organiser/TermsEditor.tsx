import type { VNode } from 'preact';
import type { Issued } from '../storage/organiser.ts';
import { Check, Field, Select } from '../ui/Field.tsx';
import type { OrganiserContext } from './context.ts';
import { type Draft, zoneHint } from './draft.ts';
import { RollFields } from './RollFields.tsx';
import { QuorumField } from './RuleFields.tsx';

interface Props {
  context: OrganiserContext;
  registers: Issued[];
  draft: Draft;
  /** Whether the mailer makes the links of a list for this poll alone. */
  mailsList: boolean;
  onChange: (changes: Partial<Draft>) => void;
}

/** Who votes, and when. */
export function TermsEditor({ context, registers, draft, mailsList, onChange }: Props): VNode {
  const { limits, offers } = context;
  const zone = zoneHint();
  return (
    <>
      <fieldset class="card">
        <legend>Voters</legend>
        {registers.length > 0 && (
          <Select
            label="Who votes"
            value={draft.register}
            choices={[
              ['', 'A list for this poll alone'],
              ...registers.map(({ id, title }): [string, string] => [id, `The members of “${title}”`]),
            ]}
            onChange={(register) => onChange({ register })}
          />
        )}
        {draft.register ? (
          <p class="hint">
            They vote with the links that they have.{' '}
            {offers.hasSafeguards
              ? 'Changes to the register reach this poll while it is open, unless members make their own keys.'
              : 'Whoever enrols, joins or gets a new link after the poll is created cannot vote in it.'}
          </p>
        ) : (
          <>
            <RollFields
              context={context}
              people="voters"
              least={limits.minVoters}
              most={limits.maxVoters}
              draft={draft}
              isMailed={mailsList}
              onChange={onChange}
            />
            <p class="hint">
              {offers.hasSafeguards
                ? 'You can add, replace and remove voters until the deadline. Each change shows in the result.'
                : 'Nobody can be added later. To send links out early and still change the members, make a register.'}
            </p>
          </>
        )}
        <QuorumField value={draft.quorum} onChange={(quorum) => onChange({ quorum })} />
      </fieldset>
      <fieldset class="card">
        <legend>Deadline</legend>
        <Field
          type="datetime-local"
          label="Voting closes"
          hint={`${zone} You can close it sooner, or extend it.`}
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
