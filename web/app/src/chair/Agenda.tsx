import type { Form } from 'ostraka';
import type { VNode } from 'preact';
import { isLineOf, wordingOf } from '../meeting/wording.ts';
import { amendMeeting } from '../storage/meetings.ts';
import { listOf } from '../ui/format.ts';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { chairWords } from '../words/organiser/index.ts';
import type { Presiding } from './Business.tsx';

const words = chairWords.agenda;

/** The prepared motions and elections. One counts as put once an item has its wording. */
export function Agenda({ context, issued, scene, drafting, onChanged }: Presiding): VNode | null {
  const [agenda, saving, isEarly] = [issued.meeting?.agenda ?? [], useAction(), scene.stage === 'convened'];
  if (agenda.length === 0 && !isEarly) return null;
  const edit = (change: (old: Form[]) => Form[]): void =>
    saving.run(async () => {
      await amendMeeting(context.owner, issued.id, (kept) => ({ agenda: change(kept.agenda) }));
      // The places have shifted, so what is in the editor is now an item of its own.
      drafting.change({ agenda: undefined });
      onChanged();
    });
  const row = (form: Form, at: number): VNode => {
    const [title, kind] = [wordingOf(form), form.questions[0]?.kind];
    const put = scene.items.findLast(
      (item) =>
        (item.hands ? isLineOf(item.hands.wording, title) : item.title === title) &&
        item.phase !== 'withdrawn',
    );
    const button = (label: string, onClick: () => void, look = 'quiet'): VNode => (
      <button type="button" class={look} aria-label={words.named(label, title)} onClick={onClick}>
        {label}
      </button>
    );
    return (
      <li key={`${at}/${title}`} class={put && 'done'}>
        <span>
          <bdi>
            {at + 1}. {title}
          </bdi>
          <span class="hint">
            {put ? words.done(put.number) : kind && 'options' in kind && listOf(kind.options)}
          </span>
        </span>
        {!put && (
          <span class="buttons">
            {button(
              isEarly ? words.change : words.takeUp,
              () => drafting.takeUp(form, at),
              isEarly ? 'quiet' : '',
            )}
            {kind?.type === 'yesNo' &&
              !isEarly &&
              button(chairWords.page.amend, () => drafting.amendPrepared(form))}
            {at > 0 &&
              button(words.up, () =>
                edit((old) => old.toSpliced(at - 1, 2, ...old.slice(at - 1, at + 1).toReversed())),
              )}
            {button(words.remove, () => edit((old) => old.toSpliced(at, 1)))}
          </span>
        )}
      </li>
    );
  };
  return (
    <section aria-label={words.title}>
      <h2>{words.title}</h2>
      {agenda.length === 0 ? (
        <p class="empty">{words.empty}</p>
      ) : (
        <ol class="rows agenda">{agenda.map(row)}</ol>
      )}
      <Refused title={words.failed} failure={saving.failure} />
      {isEarly && <p class="hint">{words.private}</p>}
    </section>
  );
}
