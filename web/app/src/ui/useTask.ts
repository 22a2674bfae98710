import { useEffect, useState } from 'preact/hooks';
import { type Failure, failureOf } from '../failure.ts';

interface Outcome<T> {
  value?: T;
  failure?: Failure;
}

/** Runs the task whenever the inputs change. The last outcome stays until the next is ready. */
export function useTask<T>(task: () => Promise<T>, inputs: unknown[]): Outcome<T> {
  const [outcome, setOutcome] = useState<Outcome<T>>({});
  useEffect(() => {
    let wanted = true;
    task().then(
      (value) => wanted && setOutcome({ value }),
      (error: unknown) => wanted && setOutcome({ failure: failureOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return outcome;
}
