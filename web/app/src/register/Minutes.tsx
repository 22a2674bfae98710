import { proxy } from 'comlink';
import type { RegisterStatus } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Incomplete } from '../meeting/Incomplete.tsx';
import { CheckLink } from '../record/CheckLink.tsx';
import { Sheet } from '../result/Sheet.tsx';
import { Busy } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { asDocument } from '../ui/paper.tsx';
import { saveFile } from '../ui/save.ts';
import { useAction } from '../ui/useAction.ts';
import { commonWords, minutesWords, registerWords, resultWords } from '../words/index.ts';

const [words, panel] = [registerWords.minutes, minutesWords.panel];

/** Every poll of a register, checked here, as readable minutes beside the records that prove them. */
export function Minutes({
  backend,
  network,
  status,
}: {
  backend: Backend;
  network: string;
  status: RegisterStatus;
}): VNode | null {
  const [progress, setProgress] = useState('');
  const [lacking, setLacking] = useState<string[]>([]);
  const saving = useAction();
  const save = async (): Promise<void> => {
    setLacking([]);
    const items = await backend.registerMinutes(
      status.id,
      proxy((done: number, of: number, isCounting?: boolean) =>
        setProgress(isCounting ? panel.waiting : words.busy(done, of)),
      ),
    );
    const underWay = items.flatMap(({ status: { stage, form }, result }) =>
      result || stage === 'cancelled' ? [] : [form.title],
    );
    const fingerprints = await Promise.all(items.map((item) => backend.fingerprint(item.status.id)));
    const { Decisions } = await import('../result/Decisions.tsx');
    const html = asDocument(
      status.title,
      <>
        <p class="masthead">{panel.title}</p>
        <h1 dir="auto">{status.title}</h1>
        <Incomplete titles={underWay} />
        {items.map((item, at) => (
          <section key={item.status.id} class="minute">
            <h2 dir="auto">
              {at + 1}. {item.status.form.title}
            </h2>
            <Sheet
              network={network}
              status={item.status}
              result={item.result}
              runners={item}
              fingerprint={fingerprints[at]}
              decisions={item.board && <Decisions board={item.board} />}
              isVerified
            />
          </section>
        ))}
        <p class="signature">{resultWords.keep.signature}</p>
      </>,
    );
    const records = items.flatMap(({ record }, at) =>
      record ? [[`record-${at + 1}.ostraka`, record] as const] : [],
    );
    const { zipSync, strToU8 } = await import('fflate');
    const zip = zipSync({ 'minutes.html': strToU8(html), ...Object.fromEntries(records) }, { level: 0 });
    saveFile(
      `${commonWords.files.minutes}-${status.id.slice(0, 8)}.zip`,
      new Blob([new Uint8Array(zip)], { type: 'application/zip' }),
    );
    setLacking(underWay);
  };
  if (status.polls.length === 0) return null;
  return (
    <section aria-label={panel.title}>
      <h2>{panel.title}</h2>
      <p>{words.why}</p>
      <button type="button" aria-disabled={saving.busy} onClick={() => saving.run(save)}>
        {words.download}
      </button>
      {saving.busy && progress && <Busy>{progress}</Busy>}
      <div role="status">
        <Incomplete titles={lacking} />
      </div>
      <Refused title={panel.failed} failure={saving.failure} />
      <CheckLink network={network} id={status.id} />
    </section>
  );
}
