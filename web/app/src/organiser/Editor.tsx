import type { PollRequest } from 'ostraka';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { type Issued, saveDraft } from '../storage/organiser.ts';
import { Field } from '../ui/Field.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { type Draft, requestOf, sourceOf } from './draft.ts';
import type { Office } from './office.ts';
import { Preview } from './Preview.tsx';
import { QuestionsEditor } from './QuestionsEditor.tsx';
import { TermsEditor } from './TermsEditor.tsx';

interface Props {
  office: Office;
  registers: Issued[];
  initial: Draft;
  onCreated: (poll: string) => void;
}

export function Editor({ office, registers, initial, onCreated }: Props): VNode {
  const [draft, setDraft] = useState(initial);
  const [saving, setSaving] = useState('');
  const latest = useRef(initial);
  const [preview, setPreview] = useState<Omit<PollRequest, 'voters'>>();
  const [creating, previewing] = [useAction(), useAction()];

  const change = (changes: Partial<Draft>): void => {
    const changed = { ...latest.current, ...changes, editedAt: Date.now() };
    latest.current = changed;
    setDraft(changed);
    setSaving('Saving…');
    saveDraft(office.owner, changed).then(
      () => latest.current === changed && setSaving('Draft saved in this browser.'),
      () => setSaving('This browser could not save the draft.'),
    );
  };

  const create = (event: Event): void => {
    event.preventDefault();
    creating.run(async () => {
      const [{ desk }, request] = [office, requestOf(draft)];
      onCreated(
        await (draft.register
          ? desk.createFor(draft.register, request, draft.editedAt)
          : desk.create(request, sourceOf(draft, 'voters'), draft.editedAt)),
      );
    });
  };

  const showPreview = (): void =>
    previewing.run(async () => {
      const request = requestOf(draft);
      await office.backend.checkAnswers(request.form);
      setPreview(request);
    });
  if (preview) return <Preview {...preview} backend={office.backend} onClose={() => setPreview(undefined)} />;

  // A published poll cannot be changed, so Enter in a field does not submit.
  const ignoreEnter = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
  };

  return (
    <Screen title="New poll">
      <form noValidate onSubmit={create} onKeyDown={ignoreEnter}>
        <Field label="Title" value={draft.title} onChange={(title) => change({ title })} />
        <details open={initial.description !== ''}>
          <summary>Add a description</summary>
          <Field
            type="lines"
            label="Description"
            value={draft.description}
            onChange={(description) => change({ description })}
          />
        </details>
        <QuestionsEditor
          limits={office.limits}
          questions={draft.questions}
          onChange={(questions) => change({ questions })}
        />
        <TermsEditor office={office} registers={registers} draft={draft} onChange={change} />
        <p class="muted">The wording is public, and cannot be changed once the poll is created.</p>
        <Refused title="The poll was not created" failure={creating.failure} />
        <Refused title="It cannot be previewed yet" failure={previewing.failure} />
        {creating.busy && <Busy>Making the voters’ links. A very large poll can take a minute or two…</Busy>}
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={creating.busy}>
            Create poll
          </button>
          <button type="button" onClick={showPreview}>
            Preview
          </button>
        </div>
        <p class="hint saving">{saving}</p>
      </form>
    </Screen>
  );
}
