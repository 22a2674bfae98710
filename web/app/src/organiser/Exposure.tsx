/** Whom exact totals would give away: on a kept list, and after a change to it. */
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Issued } from '../storage/organiser.ts';
import { listOf } from '../ui/format.ts';
import { Busy, Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { useTask } from '../ui/useTask.ts';
import { sharedWords, weightWords } from '../words/organiser/index.ts';
import type { Exposed, Named } from '../worker/exposures.ts';
import type { TypedChange } from '../worker/roll-changes.ts';
import type { OrganiserContext } from './context.ts';

const words = weightWords.exposure;

const PAUSE_MILLIS = 400;

/** Runs a check once typing has paused, since it can hold up the worker. Give its component a `key` for its input. */
export function useCheck<T>(check: () => Promise<T>): ReturnType<typeof useTask<T | undefined>> {
  const [isDue, setDue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), PAUSE_MILLIS);
    return () => clearTimeout(timer);
  }, []);
  return useTask(async () => (isDue ? check() : undefined), [isDue]);
}

export const isAnyone = ({ votes, turnout }: Exposed): boolean => votes.count + turnout.count > 0;

export const namesOf = ({ count, names }: Named): string =>
  listOf(count > names.length ? [...names, words.more(count - names.length)] : names);

export function ExposedMembers({ votes, turnout, majority }: Exposed): VNode {
  return (
    <>
      {votes.count > 0 && <p>{words.votes(namesOf(votes))}</p>}
      {turnout.count > 0 && <p>{words.turnout(namesOf(turnout))}</p>}
      {majority && <p>{words.majority(majority)}</p>}
      <p>{words.warned}</p>
    </>
  );
}

interface Props {
  context: OrganiserContext;
  /** A register, or a poll with a list of its own. */
  issued: Issued;
}

interface RollProps extends Props {
  /** In an enrolled register, each changes who can vote. */
  enrolments?: number | undefined;
  /** Beside the button that opens a poll: it names members only on request, and is silent if there are none. */
  isFolded?: boolean;
}

/** Nothing for a list with equal votes. */
export function RollExposure(props: RollProps): VNode | null {
  const { id, revision, weight, hasLinks } = props.issued;
  return weight && hasLinks ? <OfRoll key={`${id}/${revision}`} {...props} /> : null;
}

function OfRoll({ context, issued, enrolments, isFolded }: RollProps): VNode | null {
  const [tries, setTries] = useState(0);
  const { value: exposed, failure } = useTask<Exposed>(
    () => context.service.electorate.exposed(issued.id),
    [enrolments, tries],
  );
  if (failure) {
    return (
      <>
        <Refused title={words.failed} failure={failure} />
        <button type="button" onClick={() => setTries(tries + 1)}>
          {sharedWords.again}
        </button>
      </>
    );
  }
  if (!exposed) return <Busy>{words.busy}</Busy>;
  if (!isAnyone(exposed)) return isFolded ? null : <p class="hint">{words.none}</p>;
  return isFolded ? (
    <FoldedExposure {...exposed} />
  ) : (
    <Notice tone="warning" title={words.title}>
      <ExposedMembers {...exposed} />
    </Notice>
  );
}

/** Before a change is made. What is wrong with the change itself is said when it is asked for. */
export function ChangeExposure(props: Props & { change: TypedChange }): VNode {
  return (
    <div role="status">
      <OfChange key={JSON.stringify([props.issued.revision, props.change])} {...props} />
    </div>
  );
}

function OfChange({ context, issued, change }: Props & { change: TypedChange }): VNode | null {
  const exposed = useCheck<Exposed>(() => context.service.electorate.exposedBy(issued, change)).value;
  if (!exposed || !isAnyone(exposed)) return null;
  return (
    <Notice tone="warning" title={words.ofChange}>
      <ExposedMembers {...exposed} />
    </Notice>
  );
}

export function FoldedExposure(exposed: Exposed): VNode {
  return (
    <details class="notice warning">
      <summary>{words.title}</summary>
      <ExposedMembers {...exposed} />
    </details>
  );
}
