import type { Audited } from 'ostraka';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Questions } from '../result/Questions.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Screen } from '../ui/Screen.tsx';
import { recordWords as words } from '../words/record.ts';
import { resultWords } from '../words/result.ts';
import { type Expected, mismatch } from './expected.ts';
import { Checked } from './Findings.tsx';
import { Ids, LinkForm } from './Origin.tsx';
import { Found, ReceiptForm } from './Receipts.tsx';

interface Props {
  backend: Backend;
  /** The file's. */
  name: string;
  audited: Audited;
  expected: Expected;
  onLink: (ids: Expected) => void;
}

/** A file that passed. It is green only if it is also of the link's poll. */
export function Verdict({ backend, name, audited, expected, onLink }: Props): VNode {
  const { form, voters, result } = audited;
  const questions = useMemo(
    () => <Questions network={audited.network} form={form} result={result} />,
    [audited],
  );
  const wrong = mismatch(audited, expected);
  if (wrong) {
    return (
      <Screen title={words.other[wrong].title} context={name} tone="error">
        <p class="lead">{words.other[wrong].text}</p>
        <Ids audited={audited} expected={expected} />
        <LinkForm backend={backend} onLink={onLink} />
      </Screen>
    );
  }
  const isKnown = expected.network !== undefined;
  return (
    <Screen
      title={isKnown ? words.passed : words.unknown.title}
      context={name}
      tone={isKnown ? 'done' : 'warning'}
    >
      {!isKnown && (
        <>
          <p class="lead">{words.unknown.text}</p>
          <LinkForm backend={backend} onLink={onLink} />
        </>
      )}
      {expected.receipt && <Found backend={backend} code={expected.receipt} />}
      <h2 dir="auto">{form.title}</h2>
      <p class="muted">{resultWords.turnout.voted(result.tally.ballots, voters)}.</p>
      {result.traced.length > 0 && (
        <Notice>
          <p>{resultWords.turnout.traced(result.traced.length)}</p>
        </Notice>
      )}
      <Checked audited={audited} />
      <Ids audited={audited} expected={expected} />
      {!expected.receipt && <ReceiptForm backend={backend} />}
      <section class="result">
        <h2>{resultWords.title}</h2>
        {questions}
      </section>
    </Screen>
  );
}
