import type { Limits } from 'ostraka';
import { Fragment, type VNode } from 'preact';
import { Check, Field, Select } from '../ui/Field.tsx';
import { figure } from '../ui/format.ts';
import type { DraftQuestion } from './draft.ts';
import { EDITED_KINDS, EDITED_METHODS, type Setting } from './kinds.ts';
import { followNames } from './options.ts';
import { RuleFields } from './RuleFields.tsx';
import { Statements } from './Statements.tsx';

function choicesOf<T extends string>(table: Record<T, { label: string }>): [T, string][] {
  return (Object.keys(table) as T[]).map((key) => [key, table[key].label]);
}

interface Props {
  limits: Limits;
  question: DraftQuestion;
  onChange: (changes: Partial<DraftQuestion>) => void;
}

/** All of a question but its wording. */
export function KindFields({ limits, question, onChange }: Props): VNode {
  const { type, method } = question;
  const bound = (field: 'max' | 'seats' | 'maxBytes') => ({
    value: question[field],
    onChange: (value: string) => onChange({ [field]: value }),
  });
  const controls: Record<Setting, VNode> = {
    options: (
      <Field
        type="lines"
        label="Options"
        hint="One on each line."
        value={question.options}
        onChange={(options) =>
          onChange({ options, statements: followNames(question.statements, question.options, options) })
        }
      />
    ),
    max: <Field type="count" label="Most choices for each voter" {...bound('max')} />,
    method: (
      <Select
        label="Counting method"
        hint={EDITED_METHODS[method].hint}
        value={method}
        choices={choicesOf(EDITED_METHODS)}
        onChange={(method) => onChange({ method })}
      />
    ),
    seats: <Field type="count" label="Number of winners" {...bound('seats')} />,
    ties: (
      <Check
        label="Voters may rank options equally"
        value={question.ties}
        onChange={(ties) => onChange({ ties })}
      />
    ),
    shuffle: (
      <Check
        label="Show each voter the options in a random order"
        value={question.shuffle}
        onChange={(shuffle) => onChange({ shuffle })}
      />
    ),
    statements: <Statements limits={limits} question={question} onChange={onChange} />,
    rule: <RuleFields question={question} onChange={onChange} />,
    maxBytes: (
      <Field
        type="count"
        label="Longest answer"
        hint={`In bytes, up to ${figure(limits.textBytes)}. An English letter takes one, and other characters two to four. Answers are published with the result.`}
        {...bound('maxBytes')}
      />
    ),
  };
  return (
    <>
      <Select
        label="Kind of answer"
        value={type}
        choices={choicesOf(EDITED_KINDS)}
        onChange={(type) => onChange({ type })}
      />
      {EDITED_KINDS[type].settings(question).map((setting) => (
        <Fragment key={setting}>{controls[setting]}</Fragment>
      ))}
    </>
  );
}
