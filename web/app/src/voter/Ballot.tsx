import type { Question } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { type Failure, failureOf, objection } from '../failure.ts';
import { WhoAgreed } from '../result/Officials.tsx';
import { loadMarks, type Marks, marksKey, saveMarks } from '../storage/marks.ts';
import { Fingerprint } from '../ui/Fingerprint.tsx';
import { lazy } from '../ui/lazy.tsx';
import { Notice } from '../ui/Notice.tsx';
import type { Place } from '../ui/usePlace.ts';
import { changeWords } from '../words/index.ts';
import type { PageState } from '../worker/voters.ts';
import { blankAnswer, complaintAbout, completed } from './answers.ts';
import { Details } from './Details.tsx';
import { Motion } from './Motion.tsx';
import { type Marking, Paper } from './Paper.tsx';
import { partiesOf, type Source, sourceOf, WhoIsBehind } from './Parties.tsx';
import { type KeyOrigin, PollPrivacy } from './Privacy.tsx';
import { Sending } from './Sending.tsx';
import { WholeQuestion } from './Statement.tsx';
import { changeKey } from './useChange.ts';
import { Welcome } from './Welcome.tsx';

const Weight = lazy(async () => (await import('./Weight.tsx')).Weight);

/** One key in one poll. */
export interface Voting {
  backend: Backend;
  link: { network: string; poll: string; secret: string };
  origin: KeyOrigin;
  place: Place;
  /** How far the relays' clocks are ahead of this device's. */
  skew: number;
}

interface Props extends Voting {
  state: PageState;
  /** If the voter is changing their vote: its receipt code, and the way back to it. */
  change?: { replaces: string; abandon: () => void };
}

/** From the first look at the questions to the signature. */
export function Ballot({ backend, link, origin, place, skew, state, change }: Props): VNode {
  const [{ poll }, key] = [state, change ? changeKey(link) : marksKey(link)];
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
    const whole = completed(form, answers);
    const sending = change ? backend.recast(link, whole, change.replaces) : backend.cast(link, whole);
    sending.catch((error: unknown) => {
      // Once the ballot is signed or the poll has ended, the voter's state tells the outcome.
      if (!shown) return;
      setFailure(failureOf(error));
      keep({ answers, casting: false });
    });
    return () => {
      shown = false;
    };
  }, [casting]);

  if (casting) return <Sending state={state} isChange={change !== undefined} />;
  const marking: Marking = {
    form,
    seed: marksKey(link),
    occasion: change ? 'change' : poll.version === 1 ? 'only' : 'first',
    answers,
    failure,
    onAnswers: (changed) => keep({ answers: changed, casting: false }),
    onCast: () => {
      // A motion has no step that checks its answers, and the browser's history can skip one.
      const complaint = complaintAbout(form, answers);
      if (complaint) setFailure(failureOf(objection(complaint)));
      else keep({ answers, casting: true });
    },
  };
  const withStatements = async (question: Question): Promise<Question | undefined> =>
    (await backend.wholeForm(poll.id)).questions[form.questions.indexOf(question)];
  const [{ ringSize }, { servers }] = [poll, state];
  const source: Source = state.isProvisional ? 'awaited' : sourceOf(state.maker, origin);
  const parties = poll.version === 1 ? undefined : { ...partiesOf(poll, servers), board: poll.board, source };
  const fingerprint = <Fingerprint backend={backend} status={poll} />;
  const weight = form.weighted && <Weight {...{ backend, link, state }} />;
  const welcome = (onStart: () => void): VNode => (
    <Welcome {...poll} {...{ origin, servers, parties, weight, onStart }}>
      {fingerprint}
      <WhoAgreed network={link.network} status={poll} />
      {!state.isProvisional && <Details state={state} network={link.network} />}
    </Welcome>
  );
  return (
    <WholeQuestion.Provider value={withStatements}>
      {change && <Changing onAbandon={change.abandon} />}
      {poll.isBrief ? (
        <Motion weight={weight} {...marking} poll={poll} skew={skew}>
          {fingerprint}
          {parties ? (
            <WhoIsBehind {...{ parties, ringSize }} />
          ) : (
            <PollPrivacy {...{ origin, servers, ringSize }} />
          )}
        </Motion>
      ) : (
        <Paper {...marking} backend={backend} place={place} welcome={welcome}>
          {fingerprint}
        </Paper>
      )}
    </WholeQuestion.Provider>
  );
}

function Changing({ onAbandon }: { onAbandon: () => void }): VNode {
  const { title, text, keep } = changeWords.vote;
  return (
    <Notice title={title}>
      <p>{text}</p>
      <button type="button" onClick={onAbandon}>
        {keep}
      </button>
    </Notice>
  );
}
