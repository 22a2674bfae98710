import type { Form } from 'ostraka';
import { useState } from 'preact/hooks';
import { type DraftQuestion, newQuestion } from '../organiser/draft.ts';
import { typedQuestion } from '../organiser/replan.ts';
import { useTyped } from '../ui/useTyped.ts';
import { meetingWords } from '../words/meeting/index.ts';

export type ItemKind = 'motion' | 'election' | 'hands' | 'lot' | 'note';

/** The next item, as it is typed. A motion, an election and a show of hands share their wording. */
export interface ItemDraft {
  kind: ItemKind;
  question: DraftQuestion;
  /** What follows the wording's one line. */
  text: string;
  /** The number of the item that it amends. */
  amends?: number | undefined;
  /** Whether its text quotes a motion that has not been put, and so has no number to refer to. */
  isQuoting?: boolean;
  /** Its place in the agenda, if it came from there. */
  agenda?: number | undefined;
}

export interface Drafting {
  draft: ItemDraft;
  change(changes: Partial<ItemDraft>): void;
  /** Unless more has been typed since. */
  clear(): void;
  /** These three move the focus to the wording. */
  amend(item: number): void;
  amendPrepared(form: Form): void;
  takeUp(form: Form, place: number): void;
  /** Rises when they do. */
  summons: number;
}

const newDraft = (): ItemDraft => ({
  kind: 'motion',
  question: { ...newQuestion([]), majority: 'simple' },
  text: '',
});

export function useItemDraft(meeting: string): Drafting {
  const [draft, setDraft] = useTyped(`item/${meeting}`, newDraft());
  const [summons, setSummons] = useState(0);
  const summon = (next: ItemDraft): void => {
    setDraft(next);
    setSummons(summons + 1);
  };
  return {
    draft,
    summons,
    change: (changes) => setDraft((old) => ({ ...old, ...changes })),
    clear: () => setDraft((now) => (now === draft ? newDraft() : now)),
    amend: (amends) =>
      summon({
        ...(draft.agenda === undefined && draft.kind !== 'election' ? draft : newDraft()),
        kind: 'motion',
        amends,
      }),
    amendPrepared: ({ questions: [first] }) =>
      summon({ ...newDraft(), text: `${meetingWords.amends} ${first?.prompt}`, isQuoting: true }),
    takeUp({ questions: [first] }, agenda) {
      if (!first) return;
      const [prompt = '', ...rest] = first.prompt.split('\n');
      const question = { ...typedQuestion(first, 0), prompt };
      summon({
        kind: 'options' in first.kind ? 'election' : 'motion',
        question,
        text: rest.join('\n').trim(),
        agenda,
      });
    },
  };
}
