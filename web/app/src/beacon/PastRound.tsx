import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { CopyButton } from '../ui/CopyButton.tsx';
import { FactList } from '../ui/Facts.tsx';
import { Busy } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import { beaconWords } from '../words/beacon.ts';
import type { BeaconInfo } from '../worker/beacon.ts';
import { RoundSummary } from './RoundSummary.tsx';

const { lookup, proof: words } = beaconWords;
const RETRY_MILLIS = 2_000;

interface Props {
  backend: Backend;
  info: BeaconInfo;
  round: number;
  nameOf: (id: number) => string;
}

/** Fetches and verifies one round, for as long as that takes, and unfolds its proof. */
export function PastRound({ backend, info, round, nameOf }: Props): VNode {
  const [tries, setTries] = useState(0);
  const { value, failure } = useTask(() => backend.round(round), [round, tries]);
  useEffect(() => {
    if (!failure) return undefined;
    const timer = setTimeout(() => setTries(tries + 1), RETRY_MILLIS);
    return () => clearTimeout(timer);
  }, [failure]);
  if (!value) return <Busy>{failure ? lookup.retrying(failure.message) : lookup.fetching}</Busy>;

  const { shares, commitment, blocks, seal } = value.parts;
  return (
    <>
      <RoundSummary round={value} epochRounds={info.epochRounds} nameOf={nameOf} />
      <details>
        <summary>{words.summary}</summary>
        <p>{words.how(shares.length)}</p>
        <FactList
          facts={[
            ...shares.map(({ relay, share }): [string, string] => [words.share(nameOf(relay)), share]),
            [words.commitment, commitment],
            ...blocks.map((hash, at): [string, string] => [words.block(round + at), hash]),
            [words.seal(round + blocks.length - 1), seal],
          ]}
        />
        <CopyButton label={words.copy} text={value.proof} />
      </details>
    </>
  );
}
