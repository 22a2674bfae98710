import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { ProvedBoard } from '../result/Decisions.tsx';
import { Exports } from '../result/Exports.tsx';
import { RollChanges } from '../result/History.tsx';
import { Questions } from '../result/Questions.tsx';
import { Operators } from '../trust/Operators.tsx';
import { aboutPoll } from '../trust/sentences.ts';
import { FingerprintWords } from '../ui/Fingerprint.tsx';
import { Notice } from '../ui/Notice.tsx';
import { changeWords, resultWords, recordWords as words } from '../words/index.ts';
import type { CheckedRecord } from '../worker/checked.ts';
import { Checked } from './Findings.tsx';
import { Compared, type Comparing, Ids } from './Origin.tsx';
import { Found, ReceiptForm } from './Receipts.tsx';
import { Recount } from './Recount.tsx';

/** A poll's record that passed. */
export function Verdict({ audited, ...comparing }: Comparing & { audited: CheckedRecord }): VNode {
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
  audited: CheckedRecord;
  backend?: Backend | undefined;
  children: ComponentChildren;
}): VNode {
  const { audited, backend, children } = props;
  const { network, form, voters, result, version, convener } = audited;
  const questions = useMemo(
    () => (
      <Questions
        form={form}
        tally={result.tally}
        poll={result}
        lots={{ network, round: result.lots.round }}
      />
    ),
    [audited],
  );
  return (
    <>
      <h2 dir="auto">{form.title}</h2>
      {convener && <p>{changeWords.record.convener(convener)}</p>}
      <FingerprintWords text={audited.words} />
      <p class="muted">{resultWords.turnout.voted(result.voted, voters)}.</p>
      {version > 1 && <RollChanges roll={result.roll} voters={voters} isFinal />}
      {result.traced.length > 0 && (
        <Notice>
          <p>{resultWords.turnout.traced(result.traced.length)}</p>
        </Notice>
      )}
      <Checked audited={audited} />
      {audited.board && <ProvedBoard board={audited.board} />}
      <Operators sentences={aboutPoll(audited)} />
      {children}
      <section class="result">
        <h2>{resultWords.title}</h2>
        {questions}
        {backend && <Exports backend={backend} id={audited.poll} counted={{ form, ...result }} />}
        {backend && <Recount backend={backend} audited={audited} />}
      </section>
    </>
  );
}
