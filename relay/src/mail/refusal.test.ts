import { expect, test } from 'vitest';
import { refusalKind } from './refusal.ts';

test.each([
  ['RCPT TO', '550 5.1.1 <sender@example.org>: Recipient address rejected: User unknown', 'permanent'],
  ['RCPT TO', '550-5.1.10 Recipient not found\n550 5.1.10 by lookup', 'permanent'],
  ['RCPT TO', '550 5.2.1 The account is disabled', 'permanent'],
  ['RCPT TO', '550 Unrouteable address', 'permanent'],
  ['RCPT TO', '550 <relay@example.org> No such user', 'permanent'],
  ['RCPT TO', '450 4.1.2 Domain not found', 'temporary'],
  ['RCPT TO', '552 5.2.2 Mailbox over quota', 'temporary'],
  ['RCPT TO', '550 5.1.0 <club@example.org>: Sender address rejected', 'temporary'],
  ['RCPT TO', '553 5.1.8 Domain does not exist', 'temporary'],
  ['RCPT TO', '554 5.7.1 Relay access denied', 'temporary'],
  ['RCPT TO', '550 relay not permitted', 'temporary'],
  ['DATA', '550 Message rejected', 'temporary'],
  ['DATA', '550-5.4.5 Daily user sending limit exceeded', 'limit'],
  ['DATA', '554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException', 'limit'],
  ['RCPT TO', '550 Domain has exceeded the max emails per hour', 'limit'],
])('%s, %j is %s', (command, reply, kind) => expect(refusalKind(command, reply)).toBe(kind));
