import { proxy } from 'comlink';
import type { AuditStep } from 'ostraka';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { type Failure, failureOf } from '../failure.ts';
import type { CheckedFile } from '../worker/checked.ts';

export interface Progress {
  step: 'download' | AuditStep;
  /** Of the whole file, from 0 to 1. */
  share: number;
}

interface State {
  progress?: Progress | undefined;
  audited?: CheckedFile | undefined;
  failure?: Failure | undefined;
}

interface Tools {
  download(poll: string): Promise<Blob>;
  verify(file: Blob): Promise<void>;
}

interface RecordWork extends State {
  /** Replaces the task under way, and keeps the last outcome unless this one verifies. */
  run(task: (tools: Tools) => Promise<void>): void;
  cancel(): void;
}

/** Downloading and checking, as state. */
export function useRecord(backend: Backend, checker = (): Backend => backend): RecordWork {
  const [state, setState] = useState<State>({});
  const current = useRef<{ worker: Backend } | undefined>(undefined);
  const stop = (): void => {
    if (current.current) void current.current.worker.cancelRecord();
    current.current = undefined;
  };
  useEffect(() => stop, [backend]);

  const run: RecordWork['run'] = (task) => {
    const token = { worker: backend };
    current.current = token;
    // Progress has a channel of its own, and may arrive after the outcome.
    const change = (changes: State): void => {
      if (current.current === token) setState((old) => ({ ...old, ...changes }));
    };
    const show = (step: Progress['step'], share: number): void => change({ progress: { step, share } });
    const end = (failure?: Failure): void => {
      change({ progress: undefined, failure });
      if (current.current === token) current.current = undefined;
    };
    change({ failure: undefined });
    task({
      download(poll) {
        show('download', 0);
        return backend.downloadRecord(
          poll,
          proxy((share: number) => show('download', share)),
        );
      },
      async verify(file) {
        if (current.current !== token) return;
        change({ audited: undefined, progress: { step: 'head', share: 0 } });
        token.worker = checker();
        change({ audited: await token.worker.verifyRecord(file, proxy(show)) });
      },
    }).then(
      () => end(),
      (error: unknown) => end(failureOf(error)),
    );
  };
  const cancel = (): void => {
    stop();
    setState((old) => ({ ...old, progress: undefined }));
  };
  return { ...state, run, cancel };
}
