import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Busy, Notice } from '../ui/Notice.tsx';
import { useTask } from '../ui/useTask.ts';
import type { IssuedProps } from './context.ts';
import { LetterForm, MailLetter } from './MailLetter.tsx';
import { MailProblem } from './MailProblem.tsx';

/** Has the mailer tell a register's members of its poll. `areLinksUnsent` is of the register. */
export function Announcement({ areLinksUnsent, ...props }: IssuedProps & { areLinksUnsent: boolean }): VNode {
  const { context, issued } = props;
  const [tries, setTries] = useState(0);
  const hasLetter = issued.letter !== undefined;
  const { value: isTold, failure } = useTask(
    async () => hasLetter && context.service.mail.announce(issued.id).then(() => true),
    [issued.id, hasLetter, tries],
  );
  if (!hasLetter) {
    return (
      <section class="card" aria-label="Mail">
        <h2>Mail</h2>
        <p>Saving this mail tells the members who have not been told of this poll.</p>
        <LetterForm {...props} />
      </section>
    );
  }
  return (
    <section class="card" aria-label="Mail">
      <h2>Mail</h2>
      {!isTold && !failure && <Busy>Asking the mail service to tell the members…</Busy>}
      <MailProblem
        refused="The members were not told"
        unconfirmed="Telling the members is not confirmed"
        failure={failure}
      />
      {failure && (
        <button type="button" onClick={() => setTries(tries + 1)}>
          Try again
        </button>
      )}
      {isTold && areLinksUnsent && (
        <Notice tone="warning" title="The register’s links have not been sent">
          <p>Send them from the register’s page. That mail then tells the members of this poll too.</p>
        </Notice>
      )}
      {isTold && !areLinksUnsent && (
        <p role="status">
          The mail service tells each member of this poll, and sends their link with it. The register’s page
          shows what became of each mail. Tell those who have a card yourself.
        </p>
      )}
      {isTold && <MailLetter {...props} isOffered={false} />}
    </section>
  );
}
