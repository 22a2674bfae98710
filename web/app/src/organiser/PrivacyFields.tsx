import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Check, Field } from '../ui/Field.tsx';
import { ownLinksCost } from '../words/links.ts';
import type { Draft } from './draft.ts';

interface Props {
  draft: Draft;
  /** Whether the mailer could make this poll's links, and whether it does. */
  mayBeMailed: boolean;
  isMailed: boolean;
  onChange: (changes: Partial<Draft>) => void;
}

/** The safeguards that an organiser may loosen. They are folded away unless one has been. */
export function PrivacyFields({ draft, mayBeMailed, isMailed, onChange }: Props): VNode {
  const { minimum = '', remindsOnlyAbsent = false, ownLinks = false } = draft;
  const [isOpen, setOpen] = useState(minimum !== '' || remindsOnlyAbsent || ownLinks);
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Privacy options</summary>
      <Field
        type="count"
        label="Fewest ballots to open"
        hint="With fewer, nothing is opened and there is no result, since it would show how people voted. Leave it empty for 3, or 2 if there are only two voters. Voters see this number."
        value={minimum}
        onChange={(minimum) => onChange({ minimum })}
      />
      {isMailed && (
        <>
          <Check
            label="Remind only those who have not voted"
            value={remindsOnlyAbsent}
            onChange={(remindsOnlyAbsent) => onChange({ remindsOnlyAbsent })}
          />
          <p class="hint">
            The mail service then looks up who has voted, and voters are told so. You are not told who.
            Otherwise reminders go to everyone.
          </p>
        </>
      )}
      {mayBeMailed && (
        <>
          <Check
            label="Make the links here, and hand them out myself"
            value={ownLinks}
            onChange={(ownLinks) => onChange({ ownLinks })}
          />
          <p class="hint">{ownLinksCost}</p>
        </>
      )}
    </details>
  );
}
