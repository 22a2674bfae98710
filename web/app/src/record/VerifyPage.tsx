import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Backend, startBackend } from '../backend.ts';
import { sentence } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { Crashed } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { recordWords } from '../words/index.ts';
import type { Expected } from './expected.ts';
import { FilePicker, useDrop } from './FilePicker.tsx';
import { Failed } from './Findings.tsx';
import { MinutesVerdict } from './MinutesVerdict.tsx';
import { useRecord } from './useRecord.ts';
import { Verdict } from './Verdict.tsx';
import { Working } from './Working.tsx';
import { ZipVerdict } from './ZipVerdict.tsx';

const words = recordWords.page;

/** Checks a saved record or minutes. It talks to no relay, and once it offers the picker it needs no connection. */
export function VerifyPage({ expected }: { expected: Expected }): VNode {
  const [ready, setReady] = useState<{ backend: Backend }>();
  const [crashed, setCrashed] = useState(false);
  useEffect(() => {
    const crash = (): void => setCrashed(true);
    const { backend, stop } = startBackend(crash);
    backend.loadChecker().then(() => setReady({ backend }), crash);
    return stop;
  }, []);

  if (crashed) return <Crashed />;
  if (ready) return <Checker backend={ready.backend} fromLink={expected} />;
  return (
    <Screen title={words.title}>
      <Busy>{words.loading}</Busy>
    </Screen>
  );
}

function Checker({ backend, fromLink }: { backend: Backend; fromLink: Expected }): VNode {
  const { progress, audited, failure, run, cancel } = useRecord(backend);
  const [name, setName] = useState('');
  const [expected, setExpected] = useState(fromLink);
  const check = (file: File): void => {
    setName(file.name);
    run(({ verify }) => verify(file));
  };
  const hovering = useDrop(check);
  const comparing = { backend, name, expected, onLink: setExpected };

  if (progress) {
    return (
      <Screen title={words.title} context={name}>
        <Working progress={progress} onCancel={cancel} />
      </Screen>
    );
  }
  return (
    <>
      {audited && ('room' in audited || 'meeting' in audited) ? (
        <MinutesVerdict {...comparing} minutes={audited} />
      ) : audited && 'records' in audited ? (
        <ZipVerdict {...comparing} zip={audited} />
      ) : audited ? (
        <Verdict {...comparing} audited={audited} />
      ) : failure?.code === 'invalid-input' ? (
        <Screen title={words.unchecked.title} context={name} tone="warning">
          <p class="lead">{words.unchecked.text}</p>
          <p class="muted" lang="en">
            {sentence(failure.message)}
          </p>
        </Screen>
      ) : failure ? (
        <Screen
          title={failure.code === 'false-record' ? recordWords.failed.title : words.title}
          context={name}
          tone="error"
        >
          <Failed failure={failure} />
        </Screen>
      ) : (
        <Screen title={words.title}>
          <p class="lead">{words.what}</p>
          <p class="muted">{words.where}</p>
        </Screen>
      )}
      <FilePicker
        label={audited || failure ? words.another : words.choose}
        hovering={hovering}
        onFile={check}
      />
    </>
  );
}
