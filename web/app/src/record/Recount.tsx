/** Counts a verified record's ballots again. Whatever shows the outcome also says that it is a recount. */
import type { Count, Kind, Method, Question, Recounted } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { objection } from '../failure.ts';
import { accountOf, asRead, methodOf } from '../result/account.tsx';
import { Exports } from '../result/Exports.tsx';
import { printResult } from '../result/printResult.tsx';
import { Questions } from '../result/Questions.tsx';
import { FactList } from '../ui/Facts.tsx';
import { Check, Select } from '../ui/Field.tsx';
import { FingerprintWords } from '../ui/Fingerprint.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { splitPrompt } from '../voter/prompt.ts';
import { countWords } from '../words/count/index.ts';
import { resultWords, voterWords } from '../words/index.ts';
import type { CheckedRecord } from '../worker/checked.ts';

const words = countWords.recount;

interface Props {
  /** One that has the whole core. */
  backend: Backend;
  audited: CheckedRecord;
}

interface Election {
  at: number;
  question: Question;
  options: string[];
  declared: Count;
}

/** Those that the core can count its ballots by. */
function methodsFor(kind: Kind): Method[] {
  if (kind.type === 'one' || (kind.type === 'upTo' && kind.max === 1)) return ['plurality', 'approval'];
  if (kind.type === 'score' || kind.type === 'grades') return ['score', 'star', 'majorityJudgment'];
  if (kind.type !== 'ranked') return [];
  const forOne: Method[] = kind.seats === 1 ? ['irv'] : [];
  return ['plurality', ...forOne, 'stv', 'meek', 'schulze', 'schulzeSkipUnranked'];
}

/** Totals do not tell which of its ballots chose only the withdrawn. */
const isOfSeveral = ({ kind }: Question): boolean => kind.type === 'upTo' && kind.max > 1;

export function Recount({ backend, audited }: Props): VNode | null {
  const { form, result } = audited;
  const elections = form.questions.flatMap((question, at): Election[] => {
    const [{ kind }, declared] = [question, result.tally.questions[at]];
    if (!('options' in kind) || kind.options.length < 2 || declared?.type !== 'count') return [];
    return [{ at, question, options: kind.options, declared: declared.count }];
  });
  const [chosen, setChosen] = useState(0);
  const election = elections[chosen];
  if (!election || result.tally.ballots === 0) return null;
  return (
    <details class="recount">
      <summary>{form.weighted ? words.totals.summary : words.summary}</summary>
      <p>{form.weighted ? words.totals.why : words.why}</p>
      {elections.length > 1 && (
        <Select
          label={words.question}
          value={`${chosen}`}
          choices={elections.map(({ at, question }, place) => [
            `${place}`,
            `${at + 1}. ${splitPrompt(question.prompt).heading}`,
          ])}
          onChange={(place) => setChosen(Number(place))}
        />
      )}
      {form.weighted &&
      isOfSeveral(election.question) &&
      election.question.rule?.abstentions === 'ignored' ? (
        <p>{words.totals.none}</p>
      ) : (
        <RecountForm key={election.at} {...{ backend, audited, election }} />
      )}
    </details>
  );
}

function RecountForm({ backend, audited, election }: Props & { election: Election }): VNode {
  const { at, question, options, declared } = election;
  const [asked, setAsked] = useState({ withdraw: [] as string[], method: declared.method });
  const [done, setDone] = useState<{ asked: typeof asked; recounted: Recounted }>();
  const counting = useAction();
  const { weighted } = audited.form;
  const [{ withdraw, method }, methods] = [asked, weighted ? [] : methodsFor(question.kind)];
  const candidates = question.reopen ? options.slice(0, -1) : options;
  const submit = (event: Event): void => {
    event.preventDefault();
    counting.run(async () => {
      const isSameMethod = method === declared.method;
      if (isSameMethod && withdraw.length === 0) throw objection(weighted ? words.totals.same : words.same);
      if (withdraw.length === candidates.length) throw objection(words.few);
      const request = { question: at, withdraw, ...(!isSameMethod && { method }) };
      setDone({
        asked,
        recounted: await backend.recount({ form: audited.form, ...audited.result }, request),
      });
    });
  };
  return (
    <>
      <form onSubmit={submit}>
        <fieldset class="field">
          <legend>{words.withdraw}</legend>
          {candidates.map((name) => (
            <Check
              key={name}
              label={name}
              value={withdraw.includes(name)}
              onChange={(isOut) =>
                setAsked({
                  method,
                  withdraw: candidates.filter((each) => (each === name ? isOut : withdraw.includes(each))),
                })
              }
            />
          ))}
        </fieldset>
        {methods.length > 0 && (
          <Select
            label={words.method}
            value={method}
            choices={methods.map((each) => [each, countWords.methods[each]])}
            onChange={(method) => setAsked({ withdraw, method })}
          />
        )}
        <Refused title={words.failed} failure={counting.failure} />
        <button type="submit" aria-disabled={counting.busy}>
          {words.start}
        </button>
      </form>
      {done?.asked === asked && <Outcome {...{ backend, audited, question }} recounted={done.recounted} />}
    </>
  );
}

function Outcome({
  backend,
  audited,
  question,
  recounted,
}: Props & { question: Question; recounted: Recounted }): VNode {
  const { network, poll, form, result } = audited;
  const [{ withdrawn, declared }, [counted], { kind }] = [
    recounted.recount,
    recounted.tally.questions,
    question,
  ];
  const label = (
    <>
      <p>
        {withdrawn.length > 0 && words.without(withdrawn)}{' '}
        {counted?.type === 'count' && words.countedBy(methodOf(counted.count, kind))}
      </p>
      {form.weighted && isOfSeveral(question) && <p>{words.totals.blank}</p>}
      <p>{words.declared(methodOf(declared, kind), accountOf(asRead(declared, question), kind).outcome)}</p>
    </>
  );
  const figures = (
    <Questions form={recounted.form} tally={recounted.tally} lots={{ network, round: result.lots.round }} />
  );
  const printIt = (): void =>
    printResult(
      <div class="result">
        <h1>{words.title}</h1>
        <h2 dir="auto">{form.title}</h2>
        {label}
        {figures}
        <p>{resultWords.keep.verified}</p>
        <FingerprintWords text={audited.words} />
        <FactList
          facts={[
            [voterWords.details.pollId, poll],
            [voterWords.details.network, network],
          ]}
        />
      </div>,
    );
  return (
    <section class="result" aria-label={words.title}>
      <div role="status">
        <Notice tone="warning" title={words.title}>
          {label}
        </Notice>
      </div>
      {figures}
      <Exports backend={backend} id={poll} counted={recounted}>
        <button type="button" onClick={printIt}>
          {words.print}
        </button>
      </Exports>
    </section>
  );
}
