import { proxy } from 'comlink';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Failure, failureOf } from '../failure.ts';
import { forgetIssued, type Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused, Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { problemWords } from '../words/index.ts';
import type { IssueKind } from '../words/links.ts';
import type { Office } from './office.ts';

interface Props {
  office: Office;
  kind: IssueKind;
  issued: Issued;
  /** Why the latest look for it on the log failed. */
  trouble: Failure | undefined;
  onOpened: () => void;
  onDiscarded: () => void;
}

/** Publishes a saved plan, or goes on from where an earlier try stopped. */
export function Opening({ office, kind, issued, trouble, onOpened, onDiscarded }: Props): VNode {
  const [progress, setProgress] = useState('');
  const [failure, setFailure] = useState<Failure>();
  const [tries, setTries] = useState(0);
  const isUnknown = ['no-poll', 'no-room', 'no-register'].includes(trouble?.code ?? '');

  const retry = (): void => {
    setFailure(undefined);
    setTries(tries + 1);
  };
  useEffect(() => {
    const report = (done: number, steps: number): void => setProgress(` (step ${done + 1} of ${steps})`);
    office.desk.open(issued.id, proxy(report)).then(onOpened, (error: unknown) => {
      const failed = failureOf(error);
      if (failed.code === 'timeout' || problemWords.passing[failed.code]) retry();
      else setFailure(failed);
    });
  }, [tries]);

  const discard = (): void => {
    forgetIssued(office.owner, issued.id).then(onDiscarded, (error: unknown) => setFailure(failureOf(error)));
  };
  return (
    <Screen title={`Publishing your ${kind}`} context={issued.title}>
      <p>The {kind} and its links are saved in this browser. If you leave, you can come back and carry on.</p>
      <Refused title={`The ${kind} was not published`} failure={failure} />
      {failure ? (
        <div class="actions">
          <button type="button" class="primary" onClick={retry}>
            Try again
          </button>
          <Confirm
            label="Back to the editor"
            question="Discard this attempt?"
            yes="Discard it"
            onConfirm={discard}
          >
            Its links, which nobody has seen, will be deleted.
            {kind === 'poll' && ' Your latest draft is still in the editor.'}
          </Confirm>
        </div>
      ) : (
        <>
          <Trouble trouble={isUnknown ? undefined : trouble} />
          <Busy>Handing it to the relays{progress}…</Busy>
        </>
      )}
    </Screen>
  );
}
