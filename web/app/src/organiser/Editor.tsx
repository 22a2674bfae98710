import type { PollRequest } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Field } from '../ui/Field.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import type { OrganiserContext } from './context.ts';
import { type Draft, requestOf, sourceOf } from './draft.ts';
import { letterOf, mayHaveAddresses } from './letter.ts';
import { Preview } from './Preview.tsx';
import { PrivacyFields } from './PrivacyFields.tsx';
import { QuestionsEditor } from './QuestionsEditor.tsx';
import { SenderFields } from './SenderFields.tsx';
import { TermsEditor } from './TermsEditor.tsx';
import { useDraft } from './useDraft.ts';

interface Props {
  context: OrganiserContext;
  registers: Issued[];
  initial: Draft;
  onSaved: (draft: Draft['id']) => void;
  onDeleted: () => void;
  onCreated: (poll: string) => void;
}

export function Editor({ context, registers, initial, onSaved, onDeleted, onCreated }: Props): VNode {
  const { draft, saving, change, forget } = useDraft(context.owner, initial, onSaved);
  const [preview, setPreview] = useState<Omit<PollRequest, 'voters'>>();
  const [creating, previewing, deleting] = [useAction(), useAction(), useAction()];
  const { hasMailer, hasSafeguards } = context.offers;
  const register = registers.find(({ id }) => id === draft.register);
  const mailsList = hasMailer && !draft.register && !draft.ownLinks;
  const isMailed = register ? Boolean(register.isMailed) : mailsList && mayHaveAddresses(draft);
  const asked = (): Omit<PollRequest, 'voters'> => ({
    ...requestOf(draft),
    remindsOnlyAbsent: isMailed && Boolean(draft.remindsOnlyAbsent),
  });

  const create = (event: Event): void => {
    event.preventDefault();
    creating.run(async () => {
      const [{ service }, request] = [context, asked()];
      const more = {
        draft: draft.editedAt,
        convener: request.convener ?? '',
        letter: isMailed ? letterOf(draft) : undefined,
      };
      onCreated(
        await (draft.register
          ? service.createFor(draft.register, request, more)
          : service.create(request, sourceOf(draft, 'voters'), more)),
      );
    });
  };

  const showPreview = (): void =>
    previewing.run(async () => {
      const request = asked();
      await context.backend.checkAnswers(request.form);
      setPreview(request);
    });
  if (preview)
    return (
      <Preview
        request={preview}
        context={context}
        isMailed={isMailed}
        onClose={() => setPreview(undefined)}
      />
    );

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
          limits={context.limits}
          questions={draft.questions}
          onChange={(questions) => change({ questions })}
        />
        <TermsEditor
          context={context}
          registers={registers}
          draft={draft}
          mailsList={mailsList}
          onChange={change}
        />
        {hasSafeguards && (
          <>
            <SenderFields draft={draft} isMailed={isMailed} onChange={change} />
            <PrivacyFields
              draft={draft}
              mayBeMailed={hasMailer && !draft.register}
              isMailed={isMailed}
              onChange={change}
            />
          </>
        )}
        <p class="muted">
          The wording is public, and cannot be changed once the poll is created.
          {isMailed &&
            (register
              ? ' The members are then told by mail at once.'
              : ' Nothing is mailed until you have read the mail and pressed Send.')}
        </p>
        <Refused title="The poll was not created" failure={creating.failure} />
        <Refused title="It cannot be previewed yet" failure={previewing.failure} />
        <Refused title="The draft was not deleted" failure={deleting.failure} />
        {creating.busy && <Busy>Making the voters’ links. A very large poll can take a minute or two…</Busy>}
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={creating.busy}>
            Create poll
          </button>
          <button type="button" onClick={showPreview}>
            Preview
          </button>
          {draft.editedAt > 0 && (
            <Confirm
              label="Delete the draft"
              question="Delete this draft?"
              yes="Delete it"
              onConfirm={() => deleting.run(() => forget().then(onDeleted))}
            >
              Its wording and its list of voters will be deleted from this browser.
            </Confirm>
          )}
        </div>
        <p class="hint saving">{saving}</p>
      </form>
    </Screen>
  );
}
