/** What a mail server's refusal of one mail means for that address, and for the rest of the list. */

/**
 * - `permanent`: the address takes no mail.
 * - `limit`: the sender has used up a quota, so the next mail would be refused too.
 * - `temporary`: anything else. It is worth another try.
 */
export type RefusalKind = 'permanent' | 'limit' | 'temporary';

/** RFC 3463's statuses for the recipient's address, and for a closed mailbox. 5.1.7 and 5.1.8 are the sender's. */
const DEAD_ADDRESS = /^5\.(1\.([0-36]|10)|2\.1)$/;
const LIMIT = /\b5\.4\.5\b|SubmissionQuota|\b(sending|daily|hourly|rate) (limit|quota)|\bper (day|hour)\b/i;
/** Servers that give no such status use 550 for their own rules too. */
const OWN_RULE = /quota|limit|exceed|too many|later|relay|auth|sender|spam|block|policy|denied/i;

/** So many temporary refusals in a row mean that the server is refusing us, and not them. */
export const MAX_REFUSALS = 20;

const CODES = /^(\d{3})[ -]?(?:#?(\d\.\d{1,3}\.\d{1,3})\b)?/;

/** The reply without its words, which may quote the mail. */
export function codesOf(reply: string): string {
  return (CODES.exec(reply) ?? []).slice(1).join(' ').trim();
}

/** A code from 500 on is not enough to give up on an address: Gmail's daily limit is a 550. */
export function refusalKind(command: string, reply: string): RefusalKind {
  const [, code = '', status] = CODES.exec(reply) ?? [];
  const words = reply.replace(/\S+@\S+/g, '');
  if (LIMIT.test(words)) return 'limit';
  if (command !== 'RCPT TO' || !code.startsWith('5') || /\bsender\b/i.test(words)) return 'temporary';
  const isDead = status ? DEAD_ADDRESS.test(status) : /^55[013]$/.test(code) && !OWN_RULE.test(words);
  return isDead ? 'permanent' : 'temporary';
}
