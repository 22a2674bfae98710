import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Failure, failureOf } from '../failure.ts';
import { useLasting } from '../meeting/useClock.ts';
import { amendIssued, type Issued, loadIssued } from '../storage/organiser.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Cause, Refused } from '../ui/Problem.tsx';
import { listWords, officialWords, sharedWords } from '../words/organiser/index.ts';
import type { Settled, TypedChange } from '../worker/roll-changes.ts';
import type { IssuedProps } from './context.ts';
import { peopleOn } from './people.ts';
import { Unconfirmed } from './useOrders.tsx';

const words = listWords.change;

/** A change takes two orders, and one that takes longer is called unconfirmed. */
const USUAL_MILLIS = 20_000;

/** Makes one change to a list at a time. */
export interface Changes {
  busy: boolean;
  /** `done` says what it did, unless it waits for officials. It rejects only if the list is as it was, for the form to say why. */
  make(change: TypedChange, done: string): Promise<void>;
  /** Carries out those that the officials have agreed to, and gives up those that cannot be. */
  settle(): void;
  /** Takes back the change to this key that waits for them. */
  withdraw(key: string): void;
  /** How the latest change went. */
  fate: VNode;
}

interface Course {
  busy?: boolean;
  done?: string;
  /** Of a change that the form which asked for it cannot report. */
  failure?: Failure;
}

export const nextStep = ({ isMailed }: Issued): string => (isMailed ? words.next.mailed : words.next.own);

function newsOf({ carriedOut, isWithdrawn }: Settled, issued: Issued): string {
  const done = carriedOut.map(({ person, successor }) =>
    words[successor ? 'replace' : 'remove'].done(person.name || person.email),
  );
  return [
    ...(isWithdrawn ? [officialWords.organiser.withdrawn] : []),
    ...(done.length > 0 ? [officialWords.organiser.agreed, ...done] : []),
    ...(carriedOut.some(({ successor }) => successor) ? [nextStep(issued)] : []),
  ].join(' ');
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

  const follow = async (task: Promise<string | undefined>, hasForm: boolean): Promise<void> => {
    setCourse({ busy: true });
    try {
      const done = await task;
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
  const report = (task: Promise<Settled>, otherwise?: string): void =>
    void follow(
      task.then((settled) => newsOf(settled, issued) || otherwise),
      false,
    );
  const resume = (): void => report(service.changes.resume(id), issued.isChanging ? words.finished : done);
  useLayoutEffect(() => {
    if (issued.isChanging || issued.withdrawn) resume();
  }, []);

  const fate = (
    <div ref={element}>
      {busy && (isLate ? <Unconfirmed title={words.unconfirmed} /> : <Busy>{words.busy}</Busy>)}
      <Refused title={issued.isChanging ? words.unfinished : words.stopped} failure={failure} />
      {issued.isChanging && !busy && !done && (
        <p>
          <button type="button" onClick={resume}>
            {words.finish}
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
          <Notice tone="warning" title={words.partial.title}>
            <ul class="points">
              {refusals.map(({ title, cause, reason }, at) => (
                <li key={at}>
                  <bdi>{words.partial.poll(title)}</bdi> <Cause of={{ message: cause, reason }} />
                </li>
              ))}
            </ul>
            <p>{words.partial.text}</p>
            <button
              type="button"
              onClick={() => amendIssued(owner, id, { refusals: undefined }).finally(onChanged)}
            >
              {words.partial.read}
            </button>
          </Notice>
        </div>
      )}
    </div>
  );
  const person = sharedWords[peopleOn(issued)].one;
  return {
    busy,
    fate,
    make: (change, done) =>
      follow(
        service.changes.make(issued, change, person).then((isDone) => (isDone ? done : undefined)),
        true,
      ),
    settle: resume,
    withdraw: (key) => report(service.changes.withdraw(id, key)),
  };
}
