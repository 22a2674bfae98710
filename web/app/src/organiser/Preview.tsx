import type { Form } from 'ostraka';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Backend } from '../backend.ts';
import { Notice } from '../ui/Notice.tsx';
import { blankAnswer } from '../voter/answers.ts';
import { Paper } from '../voter/Paper.tsx';
import { Welcome } from '../voter/Welcome.tsx';

interface Props {
  backend: Backend;
  form: Form;
  closesAt: number;
  onClose: () => void;
}

/** A voter's own screens, up to the button that would cast. */
export function Preview({ backend, form, closesAt, onClose }: Props): VNode {
  const [answers, setAnswers] = useState(form.questions.map(({ kind }) => blankAnswer(kind)));
  const [place, setPlace] = useState('');
  const seed = useMemo(() => crypto.randomUUID(), []);
  return (
    <>
      <Notice title="This is a preview">
        <p>
          Nothing is published or cast.{' '}
          <button type="button" class="quiet" onClick={onClose}>
            Back to the editor
          </button>
        </p>
      </Notice>
      <Paper
        {...{ backend, form, seed, answers }}
        place={[place, setPlace]}
        welcome={(onStart) => <Welcome {...{ form, closesAt, onStart }} extensions={[]} origin="issued" />}
        onAnswers={setAnswers}
        onCast={onClose}
      />
    </>
  );
}
