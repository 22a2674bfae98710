import type { ListChoices } from 'ostraka/members';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { FilePicker, useDrop } from '../record/FilePicker.tsx';
import { Field } from '../ui/Field.tsx';
import { figure, plural } from '../ui/format.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { useTask } from '../ui/useTask.ts';
import type { MemberPreview } from '../worker/members.ts';
import type { OrganiserContext } from './context.ts';
import type { RollDraft } from './draft.ts';
import { ListColumns } from './ListColumns.tsx';
import { ListNotes, ListProblems } from './ListProblems.tsx';

const MAILED =
  'Those with an address go to this network’s mail service, which makes and sends their links. You print a card for each of the others.';

const firstLine = (text: string): string | undefined => text.split('\n', 1)[0];

interface Props {
  context: OrganiserContext;
  draft: RollDraft;
  /** Whether the mailer makes the links of those who have an address. */
  isMailed: boolean;
  onChange: (changes: Partial<RollDraft>) => void;
}

/** A list from a file or the clipboard, and how it is understood. */
export function MemberFields({ context, draft, isMailed, onChange }: Props): VNode {
  const reading = useAction();
  const [otherSheets, setOtherSheets] = useState<string[]>([]);
  const { names, choices = {} } = draft;
  // What was said about one list holds through corrections, and not for another list.
  const edit = (text: string, isSame = firstLine(text) === firstLine(names)): void => {
    onChange({ names: text, isAccepted: false, choices: isSame ? choices : {} });
    if (!isSame) setOtherSheets([]);
  };
  const take = (file: File): void =>
    reading.run(async () => {
      const read = await context.service.readMemberFile(file);
      edit(read.text, false);
      setOtherSheets(read.otherSheets);
    });
  const onChoose = (choices: ListChoices): void => onChange({ choices, isAccepted: false });
  const { value: preview, failure } = useTask(
    () => context.service.previewMembers(names, choices),
    [context, names, JSON.stringify(choices)],
  );
  return (
    <div class="member-list">
      <FilePicker label="Choose a spreadsheet or CSV file" hovering={useDrop(take)} onFile={take} />
      {reading.busy && <Busy>Reading the file…</Busy>}
      <Refused title="The file was not read" failure={reading.failure} />
      {otherSheets.length > 0 && (
        <Notice tone="warning" title="Only one sheet was read">
          <p>
            If there are members in “{otherSheets.join('”, “')}”, paste their rows at the end of the list.
          </p>
        </Notice>
      )}
      <Field
        type="lines"
        secret
        label="List of members"
        hint={`Paste cells from a spreadsheet, addresses from a mail, or names one on each line. ${isMailed ? MAILED : 'They never leave this browser.'}`}
        value={names}
        onChange={edit}
      />
      <Refused title="The list cannot be read" failure={failure} />
      {failure && choices.columns && (
        <button type="button" onClick={() => onChoose({})}>
          Read the list afresh
        </button>
      )}
      {preview && (
        <>
          {preview.members > 0 && <Sample {...preview} />}
          <ListNotes preview={preview} choices={choices} onChoose={onChoose} />
          <ListColumns preview={preview} choices={choices} onChoose={onChoose} />
          <ListProblems
            preview={preview}
            choices={choices}
            onChoose={onChoose}
            isAccepted={draft.isAccepted ?? false}
            onAccept={(isAccepted) => onChange({ isAccepted })}
          />
        </>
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
