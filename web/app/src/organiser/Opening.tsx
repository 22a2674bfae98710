import { proxy } from 'comlink';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Failure, failureOf, isNotOnLog } from '../failure.ts';
import { forgetIssued, type Issued } from '../storage/organiser.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused, Trouble } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { problemWords } from '../words/index.ts';
import type { OrganiserContext } from './context.ts';
import { isRefusal } from './order.ts';
import { Unconfirmed } from './useOrders.tsx';

interface Common {
  /** Why the latest look for it on the log failed. */
  trouble?: Failure | undefined;
  onOpened: () => void;
  onDiscarded: () => void;
}

interface Props extends Common {
  kind: Issued['kind'] | 'draw';
  title: string;
  open: (report: (done: number, steps: number) => void) => Promise<void>;
  forget: () => Promise<void>;
}

/** Publishes a poll, a register or a meeting. */
export function Opening({
  context,
  issued,
  ...common
}: Common & { context: OrganiserContext; issued: Issued }): VNode {
  return (
    <Publishing
      {...common}
      kind={issued.kind}
      title={issued.title}
      open={(report) => context.service.open(issued.id, proxy(report))}
      forget={() => forgetIssued(context.owner, issued.id)}
    />
  );
}

/** Publishes what was saved, or goes on from where an earlier try stopped. Only what was refused can be discarded. */
export function Publishing({ kind, title, open, forget, trouble, onOpened, onDiscarded }: Props): VNode {
  const [progress, setProgress] = useState('');
  const [failure, setFailure] = useState<Failure>();
  const [tries, setTries] = useState(0);
  const [isLate, setLate] = useState(false);
  const isUnknown = trouble !== undefined && isNotOnLog(trouble);

  const retry = (): void => {
    setFailure(undefined);
    setTries(tries + 1);
  };
  useEffect(() => {
    const report = (done: number, steps: number): void => setProgress(` (step ${done + 1} of ${steps})`);
    open(report).then(onOpened, (error: unknown) => {
      const failed = failureOf(error);
      const mayPass = failed.code === 'timeout' || failed.code in problemWords.passing;
      setLate(mayPass);
      if (mayPass) retry();
      else setFailure(failed);
    });
  }, [tries]);

  const discard = (): void => {
    forget().then(onDiscarded, (error: unknown) => setFailure(failureOf(error)));
  };
  const isRefused = failure && isRefusal(failure);
  return (
    <Screen title={`Publishing your ${kind}`} context={title}>
      <p>The {kind} is saved in this browser. If you leave, you can come back and carry on.</p>
      <Refused
        title={`The ${kind} ${isRefused ? 'was not published' : 'is not confirmed'}`}
        failure={failure}
      />
      {failure ? (
        <div class="actions">
          <button type="button" class="primary" onClick={retry}>
            Try again
          </button>
          {isRefused && (
            <Confirm
              label="Back to the editor"
              question="Discard this attempt?"
              yes="Discard it"
              onConfirm={discard}
            >
              It will be deleted, with any links, which nobody has seen.
              {kind === 'poll' && ' Your draft is still in the editor.'}
            </Confirm>
          )}
        </div>
      ) : (
        <>
          <Trouble trouble={isUnknown ? undefined : trouble} />
          {isLate && <Unconfirmed subject={`Your order to publish the ${kind}`} />}
          <Busy>Handing it to the relays{progress}…</Busy>
        </>
      )}
    </Screen>
  );
}
