import type { Answer, Form, Question } from 'ostraka';
import type { VNode } from 'preact';
import { refusal } from '../failure.ts';
import { Field } from '../ui/Field.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Refused } from '../ui/Problem.tsx';
import { Screen } from '../ui/Screen.tsx';
import { useAction } from '../ui/useAction.ts';
import { voterWords } from '../words/voter.ts';
import { blankAnswer, bytesLeft, isBlank } from './answers.ts';
import { Choices } from './Choices.tsx';
import { Ranking } from './Ranking.tsx';

const { question: words, text: textWords } = voterWords;

interface Answering {
  question: Question;
  answer: Answer;
  onAnswer: (answer: Answer) => void;
}

interface Props extends Answering {
  form: Form;
  index: number;
  /** The review comes next. */
  last: boolean;
  onBack: () => void;
  /** Rejects if the answer is not allowed. */
  onNext: () => Promise<void>;
}

export function QuestionScreen({ form, index, last, onBack, onNext, ...answering }: Props): VNode {
  const { question, answer, onAnswer } = answering;
  const { kind } = question;
  const next = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    next.run(async () => {
      const left = kind.type === 'text' && answer.type === 'text' ? bytesLeft(answer.text, kind.maxBytes) : 0;
      if (left < 0) throw refusal('invalid-input', textWords.room(left));
      await onNext();
    });
  };
  const count = form.questions.length;
  return (
    <Screen title={question.prompt} context={count > 1 ? words.position(index + 1, count) : form.title}>
      <form onSubmit={submit}>
        <Input {...answering} />
        <Refused title={textWords.refused} failure={next.failure} />
        <div class="actions">
          <button type="button" onClick={onBack}>
            {words.back}
          </button>
          <button type="submit" class="primary">
            {last ? words.review : words.next}
          </button>
        </div>
        <button
          type="button"
          class="quiet"
          aria-disabled={isBlank(answer)}
          onClick={() => onAnswer(blankAnswer(kind))}
        >
          {words.clear}
        </button>
      </form>
    </Screen>
  );
}

function Input({ question, answer, onAnswer }: Answering): VNode | null {
  const { kind } = question;
  if (answer.type === 'choice') {
    return (
      <Choices
        question={question}
        chosen={answer.options}
        onChange={(options) => onAnswer({ type: 'choice', options })}
      />
    );
  }
  if (answer.type === 'ranking' && kind.type === 'ranked') {
    return (
      <Ranking kind={kind} ranks={answer.ranks} onChange={(ranks) => onAnswer({ type: 'ranking', ranks })} />
    );
  }
  if (answer.type !== 'text' || kind.type !== 'text') return null;
  return (
    <>
      <Notice>
        <p>{textWords.warning}</p>
      </Notice>
      <Field
        type="lines"
        secret
        label={textWords.label}
        hint={textWords.room(bytesLeft(answer.text, kind.maxBytes))}
        value={answer.text}
        onChange={(text) => onAnswer({ type: 'text', text })}
      />
    </>
  );
}
