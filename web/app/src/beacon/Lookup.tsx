import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useWait } from '../ui/useWait.ts';
import { beaconWords } from '../words/beacon.ts';
import type { BeaconInfo } from '../worker/beacon.ts';
import { PastRound } from './PastRound.tsx';

const words = beaconWords.lookup;

interface Props {
  backend: Backend;
  info: BeaconInfo;
  /** The round in the address. */
  round: number | undefined;
  latest: number | undefined;
  nameOf: (id: number) => string;
  hrefOf: (round: number | undefined) => string;
}

/** The round that the address names, and a form that changes the address. */
export function Lookup({ backend, info, round, latest, nameOf, hrefOf }: Props): VNode {
  const [typed, setTyped] = useState('');
  const [isWrong, setWrong] = useState(false);
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    setTyped(`${round ?? ''}`);
    setWrong(false);
    if (round !== undefined) section.current?.focus();
  }, [round]);

  const submit = (event: Event): void => {
    event.preventDefault();
    const digits = typed.replace(/[\s,]/g, '');
    const isRound = /^\d{1,15}$/.test(digits) && Number(digits) > 0;
    setWrong(!isRound);
    if (isRound) location.hash = hrefOf(Number(digits));
  };
  return (
    <section class="card lookup" aria-label={words.title} tabIndex={-1} ref={section}>
      <h2>{words.title}</h2>
      <form noValidate onSubmit={submit}>
        <Field type="count" label={words.label} value={typed} onChange={setTyped} />
        <button type="submit">{words.submit}</button>
      </form>
      {isWrong && (
        <Notice tone="error">
          <p>{words.invalid}</p>
        </Notice>
      )}
      {round !== undefined &&
        (latest !== undefined && round > latest ? (
          <FutureRound round={round} latest={latest} period={info.period} />
        ) : (
          <PastRound key={round} backend={backend} info={info} round={round} nameOf={nameOf} />
        ))}
    </section>
  );
}

function FutureRound({ round, latest, period }: { round: number; latest: number; period: number }): VNode {
  const wait = useWait((round - latest) * period);
  return (
    <Notice title={words.future.title(round)}>
      <p>{words.future.text(latest, wait)}</p>
    </Notice>
  );
}
