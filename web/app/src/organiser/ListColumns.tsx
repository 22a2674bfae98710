import type { ColumnUse, ListChoices } from 'ostraka/members';
import type { VNode } from 'preact';
import { Check, Select } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import type { MemberPreview } from '../worker/members.ts';

const USES: [ColumnUse, string][] = [
  ['name', 'Name'],
  ['first', 'First name'],
  ['last', 'Last name'],
  ['email', 'Mail address'],
  ['unused', 'Not used'],
];

export interface ListProps {
  preview: MemberPreview;
  choices: ListChoices;
  onChoose: (choices: ListChoices) => void;
}

const listed = (columns: { label: string }[]): string => columns.map(({ label }) => `“${label}”`).join(', ');

/** Names the columns that are not read, and lets the organiser say which is what. */
export function ListColumns({
  preview: { columns, hasHeadings },
  choices,
  onChoose,
}: ListProps): VNode | null {
  if (columns.length === 0) return null;
  // A voting link in a list is of no use to a new poll.
  const shown = columns.map((it) => (it.use === 'link' ? { ...it, use: 'unused' as const } : it));
  const unused = shown.filter(({ use }) => use === 'unused');
  const weights = columns.filter(({ mayBeWeight }) => mayBeWeight);
  /** The columns in use are fixed too, so that changing one changes no other. */
  const choose = (numbers: number[], chosen: ColumnUse): void => {
    const uses = { ...choices.columns };
    for (const { number, use } of columns)
      if (use !== 'unused') uses[number] = use === 'email' && chosen === 'email' ? 'unused' : use;
    for (const number of numbers) uses[number] = chosen;
    onChoose({ ...choices, columns: uses });
  };
  return (
    <>
      {weights.length > 0 ? (
        <Notice tone="warning" title="Do some members have more votes than others?">
          <p>
            It looks so from {listed(weights)}. Ostraka cannot weigh votes: each member gets one. Not used:{' '}
            {listed(unused)}.
          </p>
          <button
            type="button"
            onClick={() =>
              choose(
                weights.map(({ number }) => number),
                'unused',
              )
            }
          >
            Give each member one vote
          </button>
        </Notice>
      ) : (
        unused.length > 0 && (
          <Notice title={`Not used: ${listed(unused)}`}>
            <p>Everyone on the list gets one vote, whatever is written there.</p>
          </Notice>
        )
      )}
      <details>
        <summary>Change how the list is read</summary>
        <Check
          label="The first row is headings"
          value={hasHeadings}
          onChange={(headings) => onChoose({ ...choices, headings, columns: {} })}
        />
        {shown.map(({ number, label, example, use }) => (
          <Select
            key={number}
            label={label}
            hint={example ? `Such as “${example}”` : 'It is empty.'}
            value={use}
            choices={USES}
            onChange={(chosen) => choose([number], chosen)}
          />
        ))}
      </details>
    </>
  );
}
