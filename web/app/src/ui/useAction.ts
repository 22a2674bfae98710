import { useState } from 'preact/hooks';
import { type Failure, failureOf } from '../failure.ts';

interface Action {
  busy: boolean;
  failure: Failure | undefined;
  /** Does nothing while an earlier task runs. */
  run(task: () => Promise<unknown>): void;
}

/** The state of something that a person asked for. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; failure?: Failure }>({ busy: false });
  return {
    busy: state.busy,
    failure: state.failure,
    run(task) {
      if (state.busy) return;
      setState({ busy: true });
      task().then(
        () => setState({ busy: false }),
        (error: unknown) => setState({ busy: false, failure: failureOf(error) }),
      );
    },
  };
}
