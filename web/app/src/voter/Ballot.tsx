import type { Answer, VoterState } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { type Failure, failureOf } from '../failure.ts';
import { loadMarks, type Marks, saveMarks } from '../storage/marks.ts';
import { usePlace } from '../ui/usePlace.ts';
import { blankAnswer } from './answers.ts';
import { QuestionScreen } from './QuestionScreen.tsx';
import { Review } from './Review.tsx';
import { Sending } from './Sending.tsx';
import { Welcome } from './Welcome.tsx';

interface Props {
  backend: Backend;
  state: VoterState;
  network: string;
  marksKey: string;
}

/** From the welcome to the signature. Its places are `review`, `ask/N` and `change/N`. */
export function Ballot({ backend, state, network, marksKey }: Props): VNode {
  const { form } = state.poll;
  const blanks = form.questions.map(({ kind }) => blankAnswer(kind));
  const [place, go] = usePlace();
  const [{ answers, casting }, setMarks] = useState(
    () => loadMarks(marksKey) ?? { answers: blanks, casting: false },
  );
  const [failure, setFailure] = useState<Failure>();

  const keep = (marks: Marks): void => {
    saveMarks(marksKey, marks);
    setMarks(marks);
  };

  useEffect(() => {
    if (!casting) return undefined;
    let shown = true;
    backend.cast(answers).catch((error: unknown) => {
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
  if (place === 'review') {
    return (
      <Review
        form={form}
        answers={answers}
        failure={failure}
        onChange={(index) => go(`change/${index}`)}
        onCast={() => keep({ answers, casting: true })}
      />
    );
  }

  const [mode, number] = place.split('/');
  const index = Number(number);
  const [question, answer] = [form.questions[index], answers[index]];
  if (!question || !answer) return <Welcome state={state} network={network} onStart={() => go('ask/0')} />;
  const last = mode === 'change' || index === answers.length - 1;
  return (
    <QuestionScreen
      key={index}
      form={form}
      index={index}
      question={question}
      answer={answer}
      last={last}
      onAnswer={(changed: Answer) => keep({ answers: answers.with(index, changed), casting: false })}
      onBack={() => go(index > 0 ? `ask/${index - 1}` : '')}
      onNext={async () => {
        await backend.checkAnswers(form, blanks.with(index, answer));
        go(last ? 'review' : `ask/${index + 1}`);
      }}
    />
  );
}
