import type { VNode } from 'preact';
import { Field, Select } from '../ui/Field.tsx';
import type { DraftQuestion, Majority } from './draft.ts';

const MAJORITIES: [Majority, string][] = [
  ['none', 'No rule: only show the votes'],
  ['simple', 'Simple majority (more than half)'],
  ['twoThirds', 'Two thirds or more'],
  ['other', 'Another majority'],
];

/** What a yes/no question needs to pass. */
export function RuleFields({
  question,
  onChange,
}: {
  question: DraftQuestion;
  onChange: (changes: Partial<DraftQuestion>) => void;
}): VNode {
  const { majority, needs, share, abstentions } = question;
  return (
    <>
      <Select
        label="Majority needed"
        value={majority}
        choices={MAJORITIES}
        onChange={(majority) => onChange({ majority })}
      />
      {majority === 'other' && (
        <>
          <Select
            label="Yes needs"
            value={needs}
            choices={[
              ['atLeast', 'At least'],
              ['moreThan', 'More than'],
            ]}
            onChange={(needs) => onChange({ needs })}
          />
          <Field
            label="Share of the votes"
            hint="Such as 3/4 or 60%."
            value={share}
            onChange={(share) => onChange({ share })}
          />
        </>
      )}
      {majority !== 'none' && (
        <Select
          label="Abstentions and blanks"
          value={abstentions}
          choices={[
            ['ignored', 'Count for neither side'],
            ['against', 'Count against the motion'],
          ]}
          onChange={(abstentions) => onChange({ abstentions })}
        />
      )}
    </>
  );
}

export function QuorumField({
  value,
  onChange,
}: {
  value: string;
  onChange: (quorum: string) => void;
}): VNode {
  return (
    <Field
      label="Quorum"
      hint="The fewest ballots for a valid result: a number, or a share of the members such as 25%. Leave it empty for none."
      value={value}
      onChange={onChange}
    />
  );
}
