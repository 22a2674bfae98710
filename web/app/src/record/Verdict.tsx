import type { Audited } from 'ostraka';
import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Exports } from '../result/Exports.tsx';
import { Questions } from '../result/Questions.tsx';
import { Notice } from '../ui/Notice.tsx';
import { resultWords, recordWords as words } from '../words/index.ts';
import { Checked } from './Findings.tsx';
import { Compared, type Comparing, Ids } from './Origin.tsx';
import { Found, ReceiptForm } from './Receipts.tsx';

/** A poll's record that passed. */
export function Verdict({ audited, ...comparing }: Comparing & { audited: Audited }): VNode {
  const { backend, expected } = comparing;
  const compared = { ...comparing, origin: audited, words };
  const sheet = (
    <Proved audited={audited}>
      <Ids {...compared} />
    </Proved>
  );
  return (
    <Compared {...compared} sheet={sheet}>
      {expected.receipt && <Found backend={backend} code={expected.receipt} />}
      <Proved audited={audited} backend={backend}>
        <Ids {...compared} />
        {!expected.receipt && <ReceiptForm backend={backend} />}
      </Proved>
    </Compared>
  );
}

/** What a record proves, with the children before the result. Given a backend, it offers the result as files. */
export function Proved(props: {
  audited: Audited;
  backend?: Backend | undefined;
  children: ComponentChildren;
}): VNode {
  const { audited, backend, children } = props;
  const { network, form, voters, result } = audited;
  const questions = useMemo(
    () => <Questions form={form} tally={result.tally} lots={{ network, round: result.lots.round }} />,
    [audited],
  );
  return (
    <>
      <h2 dir="auto">{form.title}</h2>
      <p class="muted">{resultWords.turnout.voted(result.tally.ballots, voters)}.</p>
      {result.traced.length > 0 && (
        <Notice>
          <p>{resultWords.turnout.traced(result.traced.length)}</p>
        </Notice>
      )}
      <Checked audited={audited} />
      {children}
      <section class="result">
        <h2>{resultWords.title}</h2>
        {questions}
        {backend && <Exports backend={backend} id={audited.poll} counted={{ form, ...result }} />}
      </section>
    </>
  );
}
