/** The mail that members get: reading it, trying it and changing it. */
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Field } from '../ui/Field.tsx';
import { Busy } from '../ui/Notice.tsx';
import { useAction } from '../ui/useAction.ts';
import { useTask } from '../ui/useTask.ts';
import type { IssuedProps } from './context.ts';
import { letterOf, type SenderDraft } from './letter.ts';
import { MailProblem } from './MailProblem.tsx';
import { LetterFields } from './SenderFields.tsx';

interface Props extends IssuedProps {
  /** Hears whether the form holds changes that are not saved. */
  onUnsaved?: (isUnsaved: boolean) => void;
}

/** The mailer is asked for nothing until it is unfolded. */
export function MailLetter({ isOffered, ...props }: Props & { isOffered: boolean }): VNode {
  const [chosen, setChosen] = useState<boolean>();
  const isOpen = chosen ?? isOffered;
  return (
    <details open={isOpen} onToggle={({ currentTarget: { open } }) => open !== isOpen && setChosen(open)}>
      <summary>Read the mail</summary>
      {isOpen && (
        <>
          <MailPreview {...props} />
          <details>
            <summary>Add a message, or change the contact or language</summary>
            <LetterForm {...props} />
          </details>
          <TestMail {...props} />
        </>
      )}
    </details>
  );
}

function MailPreview({ context, issued: { id, letter } }: IssuedProps): VNode {
  const [tries, setTries] = useState(0);
  const { value, failure } = useTask(
    () => context.service.mail.preview(id),
    [id, JSON.stringify(letter), tries],
  );
  if (failure) {
    return (
      <>
        <MailProblem refused="The mail cannot be shown" failure={failure} />
        <button type="button" onClick={() => setTries(tries + 1)}>
          Try again
        </button>
      </>
    );
  }
  if (!value) return <Busy>Asking the mail service…</Busy>;
  return (
    <article class="mail" aria-label="The mail" lang={letter?.language}>
      <strong dir="auto">{value.subject}</strong>
      <p dir="auto">{value.text.trim()}</p>
    </article>
  );
}

export function LetterForm({ context, issued, onChanged, onUnsaved }: Props): VNode {
  const [draft, setDraft] = useState<SenderDraft>({ ...issued.letter });
  const saving = useAction();
  const isUnsaved = JSON.stringify(letterOf(draft)) !== JSON.stringify(letterOf({ ...issued.letter }));
  useLayoutEffect(() => {
    onUnsaved?.(isUnsaved);
    return () => onUnsaved?.(false);
  }, [isUnsaved]);
  const change = (changes: SenderDraft): void => setDraft((old) => ({ ...old, ...changes }));
  const save = (event: Event): void => {
    event.preventDefault();
    saving.run(() => context.service.mail.setLetter(issued.id, letterOf(draft)).then(onChanged));
  };
  return (
    <form noValidate onSubmit={save}>
      <Field
        type="lines"
        label="Your message"
        hint="It goes under the link, in the mails that have not left yet."
        value={draft.note ?? ''}
        onChange={(note) => change({ note })}
      />
      <LetterFields draft={draft} onChange={change} />
      <MailProblem
        refused="The mail was not changed"
        unconfirmed="The change is not confirmed"
        failure={saving.failure}
      />
      <button type="submit" aria-disabled={saving.busy}>
        Save the mail
      </button>
    </form>
  );
}

function TestMail({ context, issued }: IssuedProps): VNode {
  const [to, setTo] = useState(/[^\s<(,;]+@[^\s>),;]+/.exec(issued.letter?.contact ?? '')?.[0] ?? '');
  const [sentTo, setSentTo] = useState('');
  const sending = useAction();
  const send = (event: Event): void => {
    event.preventDefault();
    setSentTo('');
    sending.run(() => context.service.mail.sendTest(issued.id, to).then(() => setSentTo(to)));
  };
  return (
    <form noValidate onSubmit={send}>
      <Field
        type="email"
        secret
        label="Your own address"
        hint="The test has no link that votes."
        value={to}
        onChange={setTo}
      />
      <p>
        <button type="submit" aria-disabled={sending.busy}>
          Send me a test
        </button>
      </p>
      <MailProblem
        refused="The test was not sent"
        unconfirmed="The test is not confirmed"
        failure={sending.failure}
      />
      <p role="status">{sentTo && `A test is on its way to ${sentTo}. Look in your spam folder too.`}</p>
    </form>
  );
}
