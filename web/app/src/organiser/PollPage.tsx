import type { VNode } from 'preact';
import { SAFE_CROWD } from '../result/exposure.ts';
import { Result } from '../result/Result.tsx';
import { Turnout } from '../result/Turnout.tsx';
import type { PollRecord } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { plural } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { Refused, Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { usePoll } from '../ui/usePoll.ts';
import { useTask } from '../ui/useTask.ts';
import { LinkRow } from './LinkRow.tsx';
import { Opening } from './Opening.tsx';
import type { Office } from './office.ts';
import { Traced } from './Traced.tsx';
import { VoterLinks } from './VoterLinks.tsx';

interface Props {
  office: Office;
  record: PollRecord;
  /** Called when the record has changed. */
  onChanged: () => void;
  onDiscarded: () => void;
}

/** A poll, which is published first if it has not been. Its links show even while the relays cannot be reached. */
export function PollPage({ office, record, onChanged, onDiscarded }: Props): VNode {
  const { backend, desk } = office;
  const { status, trouble } = usePoll(backend, record.id);
  const observerLink = useTask(() => desk.observerLink(record.id), [desk, record.id]).value;
  const closing = useAction();
  const running = status?.stage === 'open' || status?.stage === 'scheduled';
  // Busy until the status shows it, so that the button does not come back for a moment.
  const close = async (): Promise<never> => {
    await desk.close(record.id);
    return new Promise(() => undefined);
  };

  if (!record.opened)
    return <Opening {...{ office, record, trouble, onDiscarded }} kind="poll" onOpened={onChanged} />;
  return (
    <Screen title={record.title}>
      <Trouble trouble={trouble} />
      {!status && !trouble && <Busy>Reading the turnout…</Busy>}
      {status && (
        <Turnout status={status}>
          {running && closing.busy && <Busy>Asking the relays to close the poll…</Busy>}
          {running && !closing.busy && (
            <Confirm
              label="Close voting now"
              question="Close voting?"
              yes="Close voting"
              onConfirm={() => closing.run(close)}
            >
              {plural(status.voters - status.voted, 'voter has', 'voters have')} not voted. A closed poll
              cannot be reopened, and everyone with a link will see the result.
              {status.voted > 0 &&
                status.voted < SAFE_CROWD &&
                ' With so few ballots, it may show how people voted.'}
            </Confirm>
          )}
          {running && <Refused title="The poll is still open" failure={closing.failure} />}
        </Turnout>
      )}
      {status?.stage === 'closed' && (
        <Result
          backend={backend}
          network={office.owner.network}
          status={status}
          nameTraced={(keys) => <Traced office={office} record={record} keys={keys} />}
        />
      )}
      <section>
        <h2>Voters’ links</h2>
        <VoterLinks office={office} record={record} kind="poll" onDeleted={onChanged} />
      </section>
      <section>
        <h2>Results link</h2>
        <p>It shows the turnout and then the result. It cannot vote, so you can share it with anyone.</p>
        {observerLink && <LinkRow label="Anyone" name="Results link" link={observerLink} />}
      </section>
    </Screen>
  );
}
