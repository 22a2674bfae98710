/** From a poll back to a draft: one that can no longer be opened as it was planned, or one to hold again. */
import type { Form, Question, Rule } from 'ostraka';
import { type Draft, type DraftQuestion, localTime, newDraft, newQuestion } from './draft.ts';
import type { Statement } from './options.ts';

export interface PlannedTerms {
  form: Form;
  opensAt: number | undefined;
  closesAt: number;
  register: string | undefined;
}

/** An empty `list` stands for that many nameless voters. */
export function draftOf(
  { form, opensAt, closesAt, register = '' }: PlannedTerms,
  list: string,
  voters: number,
): Draft {
  return {
    ...newDraft(),
    editedAt: Date.now(),
    title: form.title,
    description: form.description,
    questions: form.questions.map(typedQuestion),
    quorum: `${form.quorum ?? ''}`,
    ...(form.weighted && {
      isWeighted: true,
      weightQuorum: `${form.weightQuorum ?? ''}`,
      ...(list && { choices: { columns: { Weight: 'weight' } } }),
    }),
    byName: list !== '',
    names: list,
    voters: `${voters}`,
    register,
    closesAt: localTime(closesAt),
    ...(opensAt && opensAt > Date.now() && { opensLater: true, opensAt: localTime(opensAt) }),
  };
}

export function typedQuestion(
  { prompt, kind, statements = [], shuffle = false, rule, reopen }: Question,
  at: number,
): DraftQuestion {
  const listed = 'options' in kind ? kind.options : [];
  const options = reopen ? listed.slice(0, -1) : listed;
  return {
    ...newQuestion([]),
    key: at + 1,
    prompt,
    type: kind.type,
    options: options.join('\n'),
    statements: options
      .map((name, place): Statement => [name, statements[place] ?? ''])
      .filter(([, text]) => text),
    shuffle,
    ...(reopen && { reopen: listed.at(-1) ?? '' }),
    ...('min' in kind && kind.min && { min: `${kind.min}` }),
    ...(kind.type === 'score' && { scoreMethod: kind.method, top: `${kind.top}` }),
    ...(kind.type === 'grades' && { grades: kind.grades.toReversed().join('\n') }),
    ...('seats' in kind && { seats: `${kind.seats}` }),
    ...('max' in kind && { max: `${kind.max}` }),
    ...(kind.type === 'ranked' && { method: kind.method, ties: kind.ties }),
    ...('maxBytes' in kind && { maxBytes: `${kind.maxBytes}` }),
    ...(rule && typedRule(rule, kind.type === 'one' || kind.type === 'upTo' ? 'toWin' : 'majority')),
  };
}

function typedRule(
  { needs, share, abstentions, of, by = 'weight' }: Rule,
  setting: 'majority' | 'toWin',
): Partial<DraftQuestion> {
  const typed = share.join('/');
  const named = { 'moreThan 1/2': 'simple', 'atLeast 2/3': 'twoThirds' } as const;
  const majority = Object.entries(named).find(([rule]) => rule === `${needs} ${typed}`)?.[1] ?? 'other';
  return {
    [setting]: majority,
    needs,
    by,
    share: typed,
    abstentions: of && of !== 'votes' ? 'members' : abstentions,
  };
}
