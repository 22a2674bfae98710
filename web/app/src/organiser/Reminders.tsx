import type { PollStatus, Reminder } from 'ostraka';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { refusal } from '../failure.ts';
import { Confirm } from '../ui/Confirm.tsx';
import { Field } from '../ui/Field.tsx';
import { moment } from '../ui/format.ts';
import { Busy } from '../ui/Notice.tsx';
import { useAction } from '../ui/useAction.ts';
import type { OrganiserContext } from './context.ts';
import { zoneHint } from './draft.ts';
import { MailProblem } from './MailProblem.tsx';

interface Props {
  context: OrganiserContext;
  status: PollStatus;
}

/** Of a mailed poll that takes ballots. The mailer is asked each time that it is unfolded. */
export function Reminders(props: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Reminders</summary>
      {isOpen && <Schedule {...props} />}
    </details>
  );
}

function Schedule({ context: { service, offers }, status: { id, remindsOnlyAbsent } }: Props): VNode {
  const [reminders, setReminders] = useState<Reminder[]>();
  const [typed, setTyped] = useState('');
  const [reading, changing] = [useAction(), useAction()];
  const read = (): void => reading.run(() => service.mail.reminders(id).then(setReminders));
  useEffect(read, []);
  const change = (how: Parameters<typeof service.mail.changeReminders>[1]): Promise<void> =>
    service.mail.changeReminders(id, how).then(setReminders);
  const schedule = (event: Event): void => {
    event.preventDefault();
    changing.run(async () => {
      const add = new Date(typed).getTime();
      if (!(add > 0)) throw refusal('invalid-input', 'Give the date and time of the reminder.');
      await change({ add });
      setTyped('');
    });
  };
  const whom = remindsOnlyAbsent
    ? 'A reminder goes to those who were sent a link and have not voted. You are not told who they are.'
    : 'A reminder goes to everyone who was sent a link, whether or not they have voted.';
  const news = ({ at, isSent }: Reminder): string =>
    `${isSent ? 'Sent' : at <= Date.now() ? 'Due' : 'Scheduled'}: ${moment(at)}`;
  if (reading.failure) {
    return (
      <>
        <MailProblem refused="The reminders cannot be shown" failure={reading.failure} />
        <button type="button" onClick={read}>
          Try again
        </button>
      </>
    );
  }
  if (!reminders) return <Busy>Asking the mail service…</Busy>;
  return (
    <>
      <p>
        {whom} A poll has at most {offers.maxReminders}, and they go out while this page is closed.
      </p>
      {reminders.length > 0 && (
        <ul class="rows" aria-label="Reminders">
          {reminders.map((reminder) => (
            <li key={reminder.at} class="reminder">
              <span>{news(reminder)}</span>
              {!reminder.isSent && reminder.at > Date.now() && (
                <button
                  type="button"
                  class="quiet"
                  onClick={() => changing.run(() => change({ drop: reminder.at }))}
                >
                  Take it back
                </button>
              )}
            </li>
          ))}
        </ul>
      )}
      <MailProblem
        refused="The reminders were not changed"
        unconfirmed="The change is not confirmed"
        failure={changing.failure}
      />
      {reminders.length < offers.maxReminders && (
        <form noValidate onSubmit={schedule}>
          <Field
            type="datetime-local"
            label="Remind on"
            hint={zoneHint()}
            value={typed}
            onChange={setTyped}
          />
          <div class="actions">
            <button type="submit" aria-disabled={changing.busy}>
              Schedule it
            </button>
            <Confirm
              label="Remind now"
              question="Send a reminder now?"
              yes="Send it"
              onConfirm={() => changing.run(() => change({ add: 'now' }))}
            >
              {whom}
            </Confirm>
          </div>
        </form>
      )}
    </>
  );
}
