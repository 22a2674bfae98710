import type { Kind, Limits, RankedMethod } from 'ostraka';
import type { VNode } from 'preact';
import { Check, Field, Select } from '../ui/Field.tsx';
import { figure } from '../ui/format.ts';
import { allowsTies, type DraftQuestion } from './draft.ts';
import { followNames } from './options.ts';
import { RuleFields } from './RuleFields.tsx';
import { Statements } from './Statements.tsx';

const TYPES: [Kind['type'], string][] = [
  ['yesNo', 'Yes, no or abstain'],
  ['one', 'Choose one'],
  ['upTo', 'Choose several'],
  ['ranked', 'Rank the options'],
  ['text', 'Short written answer'],
];

const METHODS: [RankedMethod, string][] = [
  ['irv', 'Instant runoff (IRV)'],
  ['stv', 'Scottish STV'],
  ['schulze', 'Schulze, unranked last'],
  ['schulzeSkipUnranked', 'Schulze, unranked as no opinion'],
];

const METHOD_HINTS: Record<RankedMethod, string> = {
  irv: 'One winner. The last option is excluded, again and again, until one has a majority.',
  stv: 'The single transferable vote: several winners, in proportion to their support.',
  schulze: 'Compares every pair of options. Those that a voter leaves out share last place.',
  schulzeSkipUnranked: 'Compares every pair of options. A ballot counts only between options that it ranks.',
};

interface Props {
  limits: Limits;
  question: DraftQuestion;
  onChange: (changes: Partial<DraftQuestion>) => void;
}

/** All of a question but its wording. */
export function KindFields({ limits, question, onChange }: Props): VNode {
  const { type, method } = question;
  const [listed, ranked] = [type !== 'yesNo' && type !== 'text', type === 'ranked'];
  const bound = (field: 'max' | 'seats' | 'maxBytes') => ({
    value: question[field],
    onChange: (value: string) => onChange({ [field]: value }),
  });
  return (
    <>
      <Select label="Kind of answer" value={type} choices={TYPES} onChange={(type) => onChange({ type })} />
      {listed && (
        <Field
          type="lines"
          label="Options"
          hint="One on each line."
          value={question.options}
          onChange={(options) =>
            onChange({ options, statements: followNames(question.statements, question.options, options) })
          }
        />
      )}
      {type === 'upTo' && <Field type="count" label="Most choices for each voter" {...bound('max')} />}
      {ranked && (
        <Select
          label="Counting method"
          hint={METHOD_HINTS[method]}
          value={method}
          choices={METHODS}
          onChange={(method) => onChange({ method })}
        />
      )}
      {listed && !(ranked && method === 'irv') && (
        <Field type="count" label="Number of winners" {...bound('seats')} />
      )}
      {ranked && allowsTies(method) && (
        <Check
          label="Voters may rank options equally"
          value={question.ties}
          onChange={(ties) => onChange({ ties })}
        />
      )}
      {listed && (
        <Check
          label="Show each voter the options in a random order"
          value={question.shuffle}
          onChange={(shuffle) => onChange({ shuffle })}
        />
      )}
      {listed && <Statements limits={limits} question={question} onChange={onChange} />}
      {type === 'yesNo' && <RuleFields question={question} onChange={onChange} />}
      {type === 'text' && (
        <Field
          type="count"
          label="Longest answer"
          hint={`In bytes, up to ${figure(limits.textBytes)}. An English letter takes one, and other characters two to four. Answers are published with the result.`}
          {...bound('maxBytes')}
        />
      )}
    </>
  );
}
