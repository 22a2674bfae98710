import type { VNode } from 'preact';
import type { Backend } from '../backend.ts';
import { FactList } from '../ui/Facts.tsx';
import { minutesWords, recordWords } from '../words/index.ts';
import type { CheckedZip } from '../worker/checked.ts';
import { Compared, type Comparing, Ids } from './Origin.tsx';
import { Found, ReceiptForm } from './Receipts.tsx';
import { Proved } from './Verdict.tsx';

const words = {
  ...minutesWords,
  passed: minutesWords.zip.passed,
  other: { ...minutesWords.other, poll: minutesWords.zip.other },
  origin: { ...recordWords.origin, label: minutesWords.origin.label, inRecord: minutesWords.origin.inRecord },
};

/** A register's minutes that passed. The link of any poll in them goes with them too. */
export function ZipVerdict({ zip, ...comparing }: Comparing & { zip: CheckedZip }): VNode {
  const { backend, expected } = comparing;
  const { records, ...ids } = zip;
  const poll = records.find((record) => record.poll === expected.poll)?.poll;
  const compared = { ...comparing, origin: { ...ids, poll }, words };
  const findings = (exporter?: Backend): VNode => (
    <>
      <p>{words.zip.limits(records.length)}</p>
      <Ids {...compared} />
      {exporter && !expected.receipt && <ReceiptForm backend={backend} />}
      {records.map((record) => (
        <section key={record.poll} class="minute">
          <p class="context">{record.file}</p>
          <Proved audited={record} backend={exporter}>
            <FactList facts={[[words.origin.poll, record.poll]]} />
          </Proved>
        </section>
      ))}
    </>
  );
  return (
    <Compared {...compared} sheet={findings()}>
      {expected.receipt && <Found backend={backend} code={expected.receipt} />}
      {findings(backend)}
    </Compared>
  );
}
