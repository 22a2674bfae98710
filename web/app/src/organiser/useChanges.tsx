import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Failure, failureOf } from '../failure.ts';
import { useLasting } from '../room/useClock.ts';
import { amendIssued, loadIssued } from '../storage/organiser.ts';
import { sentence } from '../ui/format.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import type { TypedChange } from '../worker/roll-changes.ts';
import type { IssuedProps } from './context.ts';
import { Unconfirmed } from './useOrders.tsx';

/** A change takes two orders, and one that takes longer is called unconfirmed. */
const USUAL_MILLIS = 20_000;

/** Makes one change to a list at a time. */
export interface Changes {
  busy: boolean;
  /** `done` says what it did. It rejects only if the list is as it was, for the form to say why. */
  make(change: TypedChange, done: string): Promise<void>;
  /** How the latest change went. */
  fate: VNode;
}

interface Course {
  busy?: boolean;
  done?: string;
  /** Of a change that the form which asked for it cannot report. */
  failure?: Failure;
}

/** For the page of a poll or a register. It finishes a change that an earlier visit began. */
export function useChanges({ context: { service, owner }, issued, onChanged }: IssuedProps): Changes {
  const { id, refusals = [] } = issued;
  const [{ busy = false, done, failure }, setCourse] = useState<Course>({});
  const isLate = useLasting(busy, USUAL_MILLIS);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (done || failure || isLate) element.current?.scrollIntoView({ block: 'nearest' });
  }, [done, failure, isLate]);

  const follow = async (task: Promise<void>, done: string, hasForm: boolean): Promise<void> => {
    setCourse({ busy: true });
    try {
      await task;
      // A link that could not be queued shows as not sent, with the button that sends it.
      if (issued.isMailed) await service.mail.sendNew(id).catch(() => undefined);
      setCourse({ done });
    } catch (error) {
      const now = await loadIssued(owner, id).catch(() => undefined);
      const isForForm = hasForm && !now?.isChanging && now?.voters === issued.voters;
      setCourse(isForForm ? {} : { failure: failureOf(error) });
      if (isForForm) throw error;
    } finally {
      onChanged();
    }
  };
  const resume = (): void =>
    void follow(service.changes.resume(id), 'The change that you began is finished.', false);
  useLayoutEffect(() => {
    if (issued.isChanging) resume();
  }, []);

  const fate = (
    <div ref={element}>
      {busy && (isLate ? <Unconfirmed subject="Your change to the list" /> : <Busy>Changing the list…</Busy>)}
      <Refused
        title={
          issued.isChanging
            ? 'Your change is not finished'
            : 'Your change was stopped. The list shows who can vote.'
        }
        failure={failure}
      />
      {issued.isChanging && !busy && !done && (
        <p>
          <button type="button" onClick={resume}>
            Finish the change
          </button>
        </p>
      )}
      {done && (
        <Notice tone="done">
          <p>{done}</p>
        </Notice>
      )}
      {refusals.length > 0 && !busy && (
        <div role="alert">
          <Notice tone="warning" title="The register has changed, but not all of its open polls have">
            <ul class="points">
              {refusals.map(({ title, cause }, at) => (
                <li key={at}>
                  <bdi>“{title}”</bdi>: {sentence(cause)}
                </li>
              ))}
            </ul>
            <p>There, the old link still votes and a new one does not.</p>
            <button
              type="button"
              onClick={() => amendIssued(owner, id, { refusals: undefined }).finally(onChanged)}
            >
              I have read this
            </button>
          </Notice>
        </div>
      )}
    </div>
  );
  return { busy, fate, make: (change, done) => follow(service.changes.make(issued, change), done, true) };
}
