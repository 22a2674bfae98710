import type { VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { type Failure, failureOf } from '../failure.ts';
import { loadMarks, type Marks, marksKey, saveMarks } from '../storage/marks.ts';
import type { Place } from '../ui/usePlace.ts';
import { blankAnswer } from './answers.ts';
import { Details } from './Details.tsx';
import { Motion } from './Motion.tsx';
import { type Marking, Paper } from './Paper.tsx';
import { type KeyOrigin, PollPrivacy } from './Privacy.tsx';
import { Sending } from './Sending.tsx';
import { Welcome } from './Welcome.tsx';

/** One key in one poll. */
export interface Voting {
  backend: Backend;
  link: { network: string; poll: string; secret: string };
  origin: KeyOrigin;
  place: Place;
  /** How far the relays' clocks are ahead of this device's. */
  skew: number;
}

/** From the first look at the questions to the signature. */
export function Ballot({ backend, link, origin, place, skew, state }: Voting & { state: VoterState }): VNode {
  const [{ poll }, key] = [state, marksKey(link)];
  const { form } = poll;
  const [{ answers, casting }, setMarks] = useState(
    () => loadMarks(key) ?? { answers: form.questions.map(({ kind }) => blankAnswer(kind)), casting: false },
  );
  const [failure, setFailure] = useState<Failure>();

  const keep = (marks: Marks): void => {
    saveMarks(key, marks);
    setMarks(marks);
    // A page for many polls then stays with this motion, to tell what became of the ballot.
    if (poll.isBrief) place[1]('', 'replace');
  };

  useEffect(() => {
    if (!casting) return undefined;
    let shown = true;
    backend.cast(link, answers).catch((error: unknown) => {
      // Once the ballot is signed or the poll has ended, the voter's state tells the outcome.
      if (!shown) return;
      setFailure(failureOf(error));
      keep({ answers, casting: false });
    });
    return () => {
      shown = false;
    };
  }, [casting]);

  if (casting) return <Sending state={state} />;
  const marking: Marking = {
    form,
    seed: key,
    answers,
    failure,
    onAnswers: (changed) => keep({ answers: changed, casting: false }),
    onCast: () => keep({ answers, casting: true }),
  };
  if (poll.isBrief)
    return (
      <Motion {...marking} poll={poll} skew={skew}>
        <PollPrivacy origin={origin} ringSize={poll.ringSize} />
      </Motion>
    );
  const welcome = (onStart: () => void): VNode => (
    <Welcome {...poll} origin={origin} onStart={onStart}>
      <Details state={state} network={link.network} />
    </Welcome>
  );
  return <Paper {...marking} backend={backend} place={place} welcome={welcome} />;
}
