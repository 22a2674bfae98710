import type { Audited } from 'ostraka';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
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
  const { network, form, voters, result } = audited;
  const questions = useMemo(
    () => <Questions form={form} tally={result.tally} lots={{ network, round: result.lots.round }} />,
    [audited],
  );
  const compared = { ...comparing, origin: audited, words };
  return (
    <Compared {...compared}>
      {expected.receipt && <Found backend={backend} code={expected.receipt} />}
      <h2 dir="auto">{form.title}</h2>
      <p class="muted">{resultWords.turnout.voted(result.tally.ballots, voters)}.</p>
      {result.traced.length > 0 && (
        <Notice>
          <p>{resultWords.turnout.traced(result.traced.length)}</p>
        </Notice>
      )}
      <Checked audited={audited} />
      <Ids {...compared} />
      {!expected.receipt && <ReceiptForm backend={backend} />}
      <section class="result">
        <h2>{resultWords.title}</h2>
        {questions}
        <Exports backend={backend} id={audited.poll} counted={{ form, ...result }} />
      </section>
    </Compared>
  );
}
