import type { VNode } from 'preact';
import { Check, Field } from '../ui/Field.tsx';
import { figure } from '../ui/format.ts';
import type { OrganiserContext } from './context.ts';
import type { RollDraft } from './draft.ts';
import { MemberFields } from './MemberFields.tsx';

interface Props {
  context: OrganiserContext;
  people: 'voters' | 'members';
  least: number;
  most: number;
  draft: RollDraft;
  /** Whether the mailer makes the links of those who have an address. */
  isMailed?: boolean;
  onChange: (changes: Partial<RollDraft>) => void;
}

/** Who gets a link: a number of people, or a list of them. */
export function RollFields({
  context,
  people,
  least,
  most,
  draft,
  isMailed = false,
  onChange,
}: Props): VNode {
  return (
    <>
      <Check label="Use a list of members" value={draft.byName} onChange={(byName) => onChange({ byName })} />
      {draft.byName ? (
        <MemberFields context={context} draft={draft} isMailed={isMailed} onChange={onChange} />
      ) : (
        <Field
          type="count"
          label={`Number of ${people}`}
          hint={`From ${least} to ${figure(most)}. Each gets a link, which you make and hand out.`}
          value={draft.voters}
          onChange={(voters) => onChange({ voters })}
        />
      )}
    </>
  );
}
