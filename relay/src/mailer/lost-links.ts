/** Requests for a lost link. Each is only noted, in the same way for any address, and looked up later. */
import { OstrakaError } from 'ostraka';
import { DAILY } from './limits.ts';
import { pollFor } from './links.ts';
import type { Member, Scope } from './rows.ts';
import type { Store } from './store.ts';

const MAX_NOTED = 10_000;

export function noteLostLink({ db, quotas }: Store, subject: string, email: string): void {
  if (db.number('SELECT count(*) FROM asked') >= MAX_NOTED)
    throw new OstrakaError('busy', 'the mailer has too many requests; try again in a minute');
  db.run('INSERT INTO asked VALUES (?, ?)', subject, quotas.mailboxOf(email));
}

export function answerLostLinks(store: Store): void {
  const { db } = store;
  const asked = db.all<{ subject: string; mailbox: Uint8Array }>('SELECT DISTINCT * FROM asked');
  if (asked.length === 0) return;
  db.atomically(() => {
    for (const { subject, mailbox } of asked) answer(store, subject, mailbox);
    db.run('DELETE FROM asked');
  });
}

function answer(store: Store, subject: string, mailbox: Uint8Array): void {
  const { db, queue, quotas } = store;
  const scope = db.get<Scope>(
    'SELECT * FROM scopes WHERE letter IS NOT NULL AND (subject = ?1 OR id = (SELECT scope FROM polls WHERE name = ?1))',
    subject,
  );
  if (!scope) return;
  // Only what was mailed can be mailed again, and for a revoked organiser only while it can vote.
  const isAdmitted = db.number('SELECT isAdmitted FROM organisers WHERE id = ?', scope.organiser);
  const sql =
    "SELECT * FROM members WHERE scope = ? AND mailbox = ? AND state = 'sent' ORDER BY id DESC LIMIT ?";
  for (const member of db.all<Member>(sql, scope.id, mailbox, DAILY.mailsToAddress)) {
    const poll = pollFor(store, scope, member);
    if (poll === undefined || (poll === 0 && !isAdmitted)) continue;
    if (quotas.take(`asked ${member.id}`, DAILY.lostLinksOfAddress))
      queue.add(scope, 'lost', member.id, poll);
  }
}
