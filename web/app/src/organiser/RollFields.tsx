import type { VNode } from 'preact';
import { Check, Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { listWords, weightWords } from '../words/organiser/index.ts';
import type { OrganiserContext } from './context.ts';
import { lacksWeights, type RollDraft } from './draft.ts';
import { MemberFields } from './MemberFields.tsx';

const words = listWords.roll;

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
      <Check label={words.byName} value={draft.byName} onChange={(byName) => onChange({ byName })} />
      {draft.byName ? (
        <MemberFields
          context={context}
          draft={draft}
          isMailed={isMailed}
          weighing={context.offers.hasSafeguards ? 'new' : 'none'}
          onChange={onChange}
        />
      ) : (
        <Field
          type="count"
          label={words.number[people]}
          hint={words.numberHint(least, most)}
          value={draft.voters}
          onChange={(voters) => onChange({ voters })}
        />
      )}
      {lacksWeights(draft) && (
        <Notice tone="warning" title={weightWords.lost.title}>
          <p>{weightWords.lost.text}</p>
          <button type="button" onClick={() => onChange({ isWeighted: false })}>
            {weightWords.lost.equal}
          </button>
        </Notice>
      )}
    </>
  );
}
