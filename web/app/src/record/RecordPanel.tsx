import type { AuditedBoard, PollResult } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { isFramed } from '../embed/frame.ts';
import { lazy } from '../ui/lazy.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Crashed } from '../ui/Problem.tsx';
import { saveFile } from '../ui/save.ts';
import { commonWords, recordWords } from '../words/index.ts';
import type { CheckedFile } from '../worker/checked.ts';
import { type Expected, mismatch, verifyHref } from './expected.ts';
import { Checked, Failed } from './Findings.tsx';
import { Found, ReceiptForm } from './Receipts.tsx';
import { useChecker } from './useChecker.ts';
import { useRecord } from './useRecord.ts';
import { Working } from './Working.tsx';

const words = recordWords.panel;

const ProvedBoard = lazy(async () => (await import('../result/Decisions.tsx')).ProvedBoard);

const Recount = lazy(async () => (await import('./Recount.tsx')).Recount);

interface Props {
  backend: Backend;
  /** The result on the page, which the record must give too. */
  shown: PollResult;
  expected: Expected & { poll: string };
  /** The record has passed, and gives that result. */
  onVerified: (board: AuditedBoard | undefined) => void;
}

/** Under a result: check its record here, or save it. */
export function RecordPanel(props: Props): VNode {
  const { backend, expected } = props;
  const { checker, hasCrashed } = useChecker();
  const { progress, audited, failure, run, cancel } = useRecord(backend, checker);
  /** The file that passed, so that what is saved is what was checked. */
  const passed = useRef<Blob | undefined>(undefined);
  const check = (): void =>
    run(async ({ download, verify }) => {
      const file = await download(expected.poll);
      await verify(file);
      passed.current = file;
    });
  const save = (): void =>
    run(async ({ download }) =>
      saveFile(
        `${commonWords.files.record}-${expected.poll.slice(0, 8)}.ostraka`,
        passed.current ?? (await download(expected.poll)),
      ),
    );
  useEffect(() => {
    if (hasCrashed) cancel();
  }, [hasCrashed]);
  return (
    <section class="card" aria-label={words.title}>
      <h2>{words.title}</h2>
      {audited ? <Outcome {...props} backend={checker()} audited={audited} /> : <p>{words.why}</p>}
      {failure && <Failed failure={failure} />}
      {hasCrashed && <Crashed />}
      {progress ? (
        <Working progress={progress} onCancel={cancel} />
      ) : (
        <div class="actions">
          {!audited && !hasCrashed && (
            <button type="button" class="primary" onClick={check}>
              {words.check}
            </button>
          )}
          <button type="button" onClick={save}>
            {words.download}
          </button>
        </div>
      )}
      <p>
        <a href={verifyHref(expected)} {...(isFramed() && { target: '_blank', rel: 'noopener' })}>
          {words.saved}
        </a>
      </p>
    </section>
  );
}

function Outcome({ backend, shown, expected, audited, onVerified }: Props & { audited: CheckedFile }): VNode {
  const agrees = useMemo(
    () => 'result' in audited && JSON.stringify(audited.result) === JSON.stringify(shown),
    [audited, shown],
  );
  const isSound = 'result' in audited && agrees && !mismatch(audited, expected);
  useEffect(() => {
    if (isSound) onVerified(audited.board);
  }, [isSound]);
  if (!isSound) {
    return (
      <Notice tone="error" title={words.differs.title}>
        <p>{words.differs.text}</p>
      </Notice>
    );
  }
  return (
    <>
      <Notice tone="done" title={recordWords.passed}>
        <p>{words.agrees}</p>
      </Notice>
      {expected.receipt && <Found backend={backend} code={expected.receipt} />}
      <Checked audited={audited} />
      {audited.board && <ProvedBoard board={audited.board} />}
      {!expected.receipt && audited.result.voted + audited.result.roll.struck > 0 && (
        <ReceiptForm backend={backend} />
      )}
      <Recount backend={backend} audited={audited} />
    </>
  );
}
