import type { VNode } from 'preact';
import { Field } from '../ui/Field.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { useTyped } from '../ui/useTyped.ts';
import { rosterWords, sharedWords } from '../words/organiser/index.ts';
import type { OrganiserContext } from './context.ts';
import type { SenderDraft } from './letter.ts';
import { useNewMembers } from './useNewMembers.tsx';

const words = rosterWords.editor;

interface Props {
  context: OrganiserContext;
  lastSender: SenderDraft;
  onCreated: (register: string) => void;
}

export function RegisterEditor({ context, lastSender, onCreated }: Props): VNode {
  const [title, setTitle] = useTyped('register/title', '');
  const [members, creating] = [useNewMembers(context, lastSender), useAction()];
  const create = (event: Event): void => {
    event.preventDefault();
    creating.run(() => members.create(title.trim()).then(onCreated));
  };
  return (
    <Screen title={words.title}>
      <p>{words.what}</p>
      <form noValidate onSubmit={create}>
        <Field label={sharedWords.title} hint={words.titleHint} value={title} onChange={setTitle} />
        {members.fields}
        {creating.busy && <Busy>{words.creating}</Busy>}
        <Refused title={words.failed} failure={creating.failure} />
        <div class="actions">
          <button type="submit" class="primary" aria-disabled={creating.busy}>
            {words.create}
          </button>
        </div>
      </form>
    </Screen>
  );
}
