import type { Delivery } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sentence } from '../ui/format.ts';
import { Refused } from '../ui/Problem.tsx';
import { useAction } from '../ui/useAction.ts';
import { type IssueKind, linkWords } from '../words/links.ts';
import type { Listed } from '../worker/organiser-service.ts';
import { LinkRow } from './LinkRow.tsx';
import { MailProblem } from './MailProblem.tsx';
import { QrButton } from './QrButton.tsx';

export const STATES: Record<Delivery['state'], string> = {
  refused: 'Refused',
  waiting: 'Waiting',
  unsent: 'Not sent',
  sent: 'Sent',
};

interface Props {
  kind: IssueKind;
  person: Listed;
  /** Only on a mailed list that still takes votes. */
  actions?: { resend(key: string): Promise<void>; print(person: Listed): Promise<void> } | undefined;
}

/** Someone's link, or what became of their mail. */
export function PersonRow({ kind, person, actions }: Props): VNode {
  const { number, name, email, link, delivery } = person;
  const words = linkWords[kind];
  const label = name ?? `${words.label} ${number}`;
  const action = useAction();
  const [isResent, setResent] = useState(false);
  if (link) {
    return (
      <>
        <LinkRow label={label} name={`Link for ${name ?? `${words.person} ${number}`}`} link={link}>
          {kind !== 'poll' && <QrButton owner={label} link={link} />}
        </LinkRow>
        {actions && (
          <p class="delivery">
            <span>Gets a card from you</span>
            <button
              type="button"
              class="quiet"
              aria-label={`Print the card of ${label}`}
              onClick={() => action.run(() => actions.print(person))}
            >
              Print the card
            </button>
          </p>
        )}
        <Refused title="The card was not printed" failure={action.failure} />
      </>
    );
  }
  const canResend = actions && (delivery?.state === 'sent' || delivery?.state === 'refused');
  return (
    <>
      <p class="person">
        <bdi>{label}</bdi> {email !== label && <bdi class="muted">{email}</bdi>}
      </p>
      {delivery && (
        <p class={`delivery ${delivery.state}`}>
          <span role={isResent ? 'status' : undefined}>
            <strong>{isResent && delivery.state === 'sent' ? 'Sent again' : STATES[delivery.state]}</strong>
            {delivery.cause && <bdi>. {sentence(delivery.cause)}</bdi>}
          </span>
          {canResend && (
            <button
              type="button"
              class="quiet"
              aria-label={`Send again to ${label}`}
              aria-disabled={action.busy}
              onClick={() => action.run(() => actions.resend(delivery.key).then(() => setResent(true)))}
            >
              Send again
            </button>
          )}
        </p>
      )}
      <MailProblem
        refused="It was not sent again"
        unconfirmed="Sending is not confirmed"
        failure={action.failure}
      />
    </>
  );
}
