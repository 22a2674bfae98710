import type { VNode } from 'preact';
import { Proceedings, Provenance } from '../meeting/Proceedings.tsx';
import { minutesWords as words } from '../words/index.ts';
import { meetingWords } from '../words/meeting/index.ts';
import type { CheckedMinutes } from '../worker/checked.ts';
import { Ticks } from './Findings.tsx';
import { Compared, type Comparing, Ids } from './Origin.tsx';
import { Found, ReceiptForm } from './Receipts.tsx';

/** A meeting's minutes that passed. */
export function MinutesVerdict({ minutes, ...comparing }: Comparing & { minutes: CheckedMinutes }): VNode {
  const { backend, expected } = comparing;
  const { id, title } = 'room' in minutes ? minutes.room : minutes.meeting;
  const by =
    'room' in minutes
      ? { organiser: minutes.room.chair }
      : { organiser: minutes.organiser, register: minutes.register };
  const compared = { ...comparing, origin: { network: minutes.network, poll: id, ...by }, words };
  const sheet = (
    <>
      <h2 dir="auto">{title}</h2>
      <Ticks points={meetingWords.minutes.checked} />
      <p class="muted">
        {words.limits} {'meeting' in minutes && meetingWords.minutes.chairsWord}
      </p>
      <Ids {...compared} />
      <Proceedings minutes={minutes} />
      <Provenance minutes={minutes} />
    </>
  );
  return (
    <Compared {...compared} sheet={sheet}>
      {expected.receipt && <Found backend={backend} code={expected.receipt} />}
      {sheet}
      {'records' in minutes && minutes.records.length > 0 && !expected.receipt && (
        <ReceiptForm backend={backend} />
      )}
    </Compared>
  );
}
