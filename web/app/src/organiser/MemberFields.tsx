import type { VNode } from 'preact';
import { FilePicker, useDrop } from '../record/FilePicker.tsx';
import { Check, Field } from '../ui/Field.tsx';
import { figure, plural, sentence } from '../ui/format.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { useTask } from '../ui/useTask.ts';
import type { MemberPreview } from '../worker/members.ts';
import type { RollDraft } from './draft.ts';
import type { Office } from './office.ts';

interface Props {
  office: Office;
  draft: RollDraft;
  onChange: (changes: Partial<RollDraft>) => void;
}

/** A list from a file or the clipboard, and how it is understood. */
export function MemberFields({ office, draft, onChange }: Props): VNode {
  const reading = useAction();
  const edit = (names: string): void => onChange({ names, isAccepted: false });
  const take = (file: File): void => reading.run(async () => edit(await office.desk.readMemberFile(file)));
  const { value, failure } = useTask(() => office.desk.previewMembers(draft.names), [office, draft.names]);
  return (
    <div class="member-list">
      <FilePicker label="Choose a spreadsheet or CSV file" hovering={useDrop(take)} onFile={take} />
      {reading.busy && <Busy>Reading the file…</Busy>}
      <Refused title="The file was not read" failure={reading.failure} />
      <Field
        type="lines"
        secret
        label="List of members"
        hint="Paste cells from a spreadsheet, addresses from a mail, or names one on each line. They never leave this browser."
        value={draft.names}
        onChange={edit}
      />
      <Refused title="The list cannot be read" failure={failure} />
      {value && value.members > 0 && <Sample {...value} />}
      {value && value.problems > 0 && (
        <Notice tone="warning" title={`${plural(value.problems, 'row has a problem', 'rows have problems')}`}>
          <ul class="points" aria-label="Problems">
            {value.firstProblems.map(({ line, message, kept }, at) => (
              <li key={at}>
                Line {line} {kept ? 'is kept' : 'is left out'}. {sentence(message)}
              </li>
            ))}
          </ul>
          {value.problems > value.firstProblems.length && (
            <p>And {figure(value.problems - value.firstProblems.length)} more.</p>
          )}
          <Check
            label="Go on as shown"
            value={draft.isAccepted ?? false}
            onChange={(isAccepted) => onChange({ isAccepted })}
          />
        </Notice>
      )}
    </div>
  );
}

function Sample({ members, addresses, sample }: MemberPreview): VNode {
  return (
    <>
      <p role="status">
        <strong>{plural(members, 'member')}</strong>, {figure(addresses)} with a mail address.
        {members > sample.length && ' These are the first few and the last:'}
      </p>
      <ul class="rows" aria-label="Members as read">
        {sample.map(({ name, email }, at) => (
          <li key={at}>
            <bdi>{name}</bdi> <bdi class="muted">{email}</bdi>
          </li>
        ))}
      </ul>
    </>
  );
}
