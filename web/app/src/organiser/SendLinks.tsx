import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { refusal } from '../failure.ts';
import { figure, plural } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { useAction } from '../ui/useAction.ts';
import type { IssuedProps } from './context.ts';
import { LetterForm, MailLetter } from './MailLetter.tsx';
import { MailProblem } from './MailProblem.tsx';
import type { Deliveries } from './useDeliveries.ts';

const UNSAVED = 'You have changed the mail. Choose “Save the mail” first.';

interface Props extends IssuedProps {
  deliveries: Deliveries;
  /** Whether voting has ended, so that nothing more can be sent. */
  isOver: boolean;
}

/** Has the mailer send a poll's or a register's links, and sums up what became of them. */
export function SendLinks({ deliveries: { counts, trouble, refresh }, isOver, ...props }: Props): VNode {
  const { context, issued, onChanged } = props;
  const sending = useAction();
  const card = useRef<HTMLElement>(null);
  const [isUnsaved, setUnsaved] = useState(false);
  const send = (): void =>
    sending.run(async () => {
      if (isUnsaved) throw refusal('invalid-input', UNSAVED);
      await context.service.mail.send(issued.id);
      // The mail folds away, which would leave the figures above the screen.
      card.current?.scrollIntoView();
      onChanged();
    });
  const { unsent = 0, waiting = 0, sent = 0, refused = 0 } = counts ?? {};
  const isFirst = counts !== undefined && waiting + sent + refused === 0;
  const figures = Object.entries({ sent, waiting, refused, 'not sent': unsent })
    .filter(([, count]) => count > 0)
    .map(([state, count]) => `${figure(count)} ${state}`);
  return (
    <section class="card" aria-label="Mail" ref={card}>
      <h2>{isFirst && !isOver ? 'Send the links' : 'Mail'}</h2>
      <p role="status">
        {counts && <strong>{isFirst ? 'No link has been mailed.' : `${figures.join(', ')}.`}</strong>}
        {waiting > 0 && ' The mail service goes on when you close this page.'}
        {refused > 0 && !isOver && ' The list below says who was refused, and why.'}
      </p>
      {!counts && !trouble && <Busy>Asking the mail service…</Busy>}
      <MailProblem refused="The state of the mail is not known" failure={trouble} />
      {trouble && (
        <button type="button" onClick={refresh}>
          Ask again
        </button>
      )}
      {!isOver && !issued.letter && <LetterForm {...props} />}
      {!isOver && issued.letter && <MailLetter {...props} isOffered={isFirst} onUnsaved={setUnsaved} />}
      {!isOver && issued.letter && unsent > 0 && (
        <>
          <MailProblem
            refused="The links were not sent"
            unconfirmed="Sending is not confirmed"
            failure={sending.failure?.message === UNSAVED && !isUnsaved ? undefined : sending.failure}
          />
          {sending.busy && <Busy>Handing them to the mail service…</Busy>}
          <div class="actions">
            <button type="button" class="primary" aria-disabled={sending.busy} onClick={send}>
              Send {plural(unsent, 'link')}
            </button>
          </div>
          <p class="hint">Pressing it again mails nobody twice.</p>
        </>
      )}
    </section>
  );
}
