import type { VNode } from 'preact';
import { objection } from '../failure.ts';
import { Field } from '../ui/Field.tsx';
import { useTyped } from '../ui/useTyped.ts';
import { chairWords } from '../words/organiser/index.ts';
import type { Presiding } from './Business.tsx';

const words = chairWords.note;

/** A note can be minuted at any time, also during a vote. */
export function NoteForm({ context, orders, putting }: Presiding): VNode {
  const [typed, setTyped] = useTyped('note', '');
  const record = (event: Event): void => {
    event.preventDefault();
    putting.put({
      spot: 'business',
      async make() {
        const [text, { noteChars }] = [typed.trim(), context.meetingLimits];
        if (!text) throw objection(words.empty);
        if ([...text].length > noteChars) throw objection(chairWords.settings.long(words.label, noteChars));
        return { type: 'note', text };
      },
      onPut: () => setTyped((now) => (now === typed ? '' : now)),
    });
  };
  return (
    <form noValidate onSubmit={record}>
      <Field type="lines" secret label={words.label} hint={words.hint} value={typed} onChange={setTyped} />
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={orders.busy}>
          {words.record}
        </button>
      </div>
    </form>
  );
}
