import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { objection } from '../failure.ts';
import { inOneLine } from '../meeting/wording.ts';
import { wholeIn } from '../organiser/numbers.ts';
import { Field, Select } from '../ui/Field.tsx';
import { useTyped } from '../ui/useTyped.ts';
import { meetingWords } from '../words/meeting/index.ts';
import { chairWords, electionWords, sharedWords } from '../words/organiser/index.ts';
import type { Presiding } from './Business.tsx';

const words = chairWords.hands;
const NEW_HANDS = { outcome: '', yes: '', no: '', abstain: '' };

function countsOf({ yes, no, abstain }: typeof NEW_HANDS): [number, number, number] | undefined {
  if (![yes, no, abstain].some((typed) => typed.trim())) return undefined;
  const counts = [wholeIn(yes), wholeIn(no), wholeIn(abstain.trim() || '0')] as const;
  if (counts.includes(undefined)) throw objection(words.badCounts);
  return [...counts] as [number, number, number];
}

/** Minutes what was decided in the open. */
export function HandsForm({
  context,
  orders,
  putting,
  drafting,
  barred,
}: Presiding & { barred: boolean }): VNode {
  const [hands, setHands] = useTyped('hands', NEW_HANDS);
  const { question, text, amends } = drafting.draft;
  // A motion that was prepared with a text must not be minuted without it.
  const hasText = useRef(false);
  hasText.current ||= text !== '';
  const bound = (field: keyof typeof hands) => ({
    value: hands[field],
    onChange: (value: string) => setHands((old) => ({ ...old, [field]: value })),
  });
  const record = (event: Event): void => {
    event.preventDefault();
    if (barred) return;
    putting.put({
      spot: 'business',
      async make() {
        const [wording, { noteChars }] = [inOneLine(question.prompt, text), context.meetingLimits];
        if (!question.prompt.trim()) throw objection(chairWords.motion.empty);
        if ([...wording].length > noteChars)
          throw objection(chairWords.settings.long(chairWords.motion.label, noteChars));
        if (!hands.outcome) throw objection(words.undeclared);
        const [counts, isCarried] = [countsOf(hands), hands.outcome === 'carried'];
        if (isCarried && counts && counts[0] < counts[1]) throw objection(words.outvoted);
        return {
          type: 'hands',
          wording,
          counts,
          isCarried,
          follows: amends === undefined ? undefined : { kind: 'amendment', of: amends },
        };
      },
      onPut() {
        setHands(NEW_HANDS);
        drafting.clear();
      },
    });
  };
  return (
    <form noValidate onSubmit={record}>
      <Field
        label={chairWords.motion.label}
        hint={chairWords.motion.hint}
        value={question.prompt}
        onChange={(prompt) => drafting.change({ question: { ...question, prompt } })}
      />
      {hasText.current && (
        <Field
          type="lines"
          label={electionWords.texts.motion}
          value={text}
          onChange={(text) => drafting.change({ text })}
        />
      )}
      <Select
        label={words.outcome}
        choices={[
          ['', sharedWords.choose],
          ['carried', meetingWords.hands.carried],
          ['lost', meetingWords.hands.lost],
        ]}
        {...bound('outcome')}
      />
      <fieldset class="terms">
        <legend class="hint">{words.counts}</legend>
        {(['yes', 'no', 'abstain'] as const).map((field) => (
          <Field key={field} type="count" label={words[field]} {...bound(field)} />
        ))}
      </fieldset>
      <div class="actions">
        <button type="submit" class="primary" aria-disabled={barred || orders.busy}>
          {words.record}
        </button>
      </div>
    </form>
  );
}
