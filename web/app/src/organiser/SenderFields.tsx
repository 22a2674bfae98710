import type { MailLanguage } from 'ostraka';
import type { VNode } from 'preact';
import { Field, Select } from '../ui/Field.tsx';
import { LANGUAGES } from '../words/language.ts';
import type { SenderDraft } from './letter.ts';

interface Props {
  draft: SenderDraft;
  onChange: (changes: SenderDraft) => void;
}

/** Who is asking and, if the mailer writes to the members, what it needs for that. */
export function SenderFields({ isMailed, ...props }: Props & { isMailed: boolean }): VNode {
  return (
    <fieldset class="card">
      <legend>About you</legend>
      <Field
        label="Who is asking"
        hint="Such as “The board of the Garden Society”. It is public, and voters read it before they vote."
        value={props.draft.convener ?? ''}
        onChange={(convener) => props.onChange({ convener })}
      />
      {isMailed && <LetterFields {...props} />}
    </fieldset>
  );
}

export function LetterFields({ draft, onChange }: Props): VNode {
  return (
    <>
      <Field
        label="Contact"
        hint="A mail address or a telephone number for members’ questions. It is in each mail, and is not public."
        value={draft.contact ?? ''}
        onChange={(contact) => onChange({ contact })}
      />
      <Select
        label="Language of the mail"
        hint={(draft.language ?? 'en') === 'en' ? undefined : 'The translation is machine-made, and says so.'}
        value={draft.language ?? 'en'}
        choices={Object.entries(LANGUAGES) as [MailLanguage, string][]}
        onChange={(language) => onChange({ language })}
      />
    </>
  );
}
