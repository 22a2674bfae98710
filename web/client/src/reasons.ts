/** What a message says, as data, so that a page can say it in another language. Each `text` is the user's own. */
import type { WeightFault } from './members/weight-faults.ts';

const MAILER_REASONS = [
  'voting-closed',
  'mailer-erased',
  'mailer-unaware',
  'link-invalid',
  'links-in-use',
  'not-released',
  'late-reminder',
  'no-reminders',
  'wrong-clock',
] as const;
const MAILER_LIMIT_REASONS = [
  'many-reminders',
  'daily-tests',
  'daily-resends',
  'daily-scopes',
  'daily-links',
  'held-links',
  'held-mails',
] as const;

/** Why a line of a list is left out, skipped or remarked on. `line` is the other line that it concerns. */
export type LineReason =
  | { type: 'nobody' | 'control-character' }
  | {
      type: 'not-a-name' | 'headings' | 'totals' | 'nobody-in-row' | 'bad-address' | 'no-address';
      text: string;
    }
  | { type: 'above-headings' | 'same-person' | 'listed-twice'; text: string; line: number }
  | { type: 'shared-address'; text: string; line: number; holder: string; name: string }
  | { type: 'long-name'; most: number }
  | { type: 'weight'; fault: WeightFault };

/** Why a mail was refused, or why it waits. `codes` are the mail server's. */
export type MailReason =
  | { type: 'no-mailbox' | 'mail-deferred' | 'server-unusable' | 'server-full'; codes: string }
  | { type: 'server-refusing'; times: number; codes: string }
  | { type: 'mail-given-up'; days: number; codes: string }
  | { type: 'mail-in-doubt'; times: number }
  | { type: 'address-quota' | 'daily-quota'; most: number }
  | { type: 'mail-too-late' };

/** Why the mailer turned a request down. A `daily-` limit is an organiser's or a link's, for one day. */
export type MailerReason =
  { type: (typeof MAILER_REASONS)[number] } | { type: (typeof MAILER_LIMIT_REASONS)[number]; most: number };

/** The reason in a mailer's answer, if this release knows it. */
export function mailerReasonIn(given: unknown): MailerReason | undefined {
  const { type, most } = Object(given);
  if (MAILER_REASONS.includes(type)) return { type };
  return MAILER_LIMIT_REASONS.includes(type) && Number.isSafeInteger(most) ? { type, most } : undefined;
}

/** Why a list cannot be changed, or why a register's change missed one of its polls. */
type ChangeReason =
  | { type: 'fixed-roll' | 'own-keys' | 'no-mailer' | 'mailer-gone' | 'lost-link' }
  | { type: 'many-additions'; most: number }
  | { type: 'lost-links'; names: string[] };

type FileReason =
  | { type: 'not-text' | 'old-workbook' | 'broken-workbook' }
  | { type: 'open-quote'; line: number }
  | { type: 'not-a-backup' | 'newer-backup' | 'wrong-passphrase' }
  | { type: 'short-passphrase'; least: number };

type PollReason =
  | { type: 'roll-size'; least: number; most: number; size: number }
  | { type: 'member-already' | 'nameless-sharer'; text: string }
  | { type: 'address-taken'; address: string; holder: string; name: string }
  | { type: 'too-few-enrolled'; least: number }
  | { type: 'high-quorum'; voters: number }
  | { type: 'strike-limit'; most: number }
  | { type: 'quorum' | 'expired' | 'overtaken' };

export type MeetingReason =
  | { type: 'too-few-present'; least: number }
  | { type: 'unfit-devices'; least: number; most: number }
  | { type: 'many-hands'; most: number }
  | { type: 'unconnected' };

export type WeightReason =
  | { type: 'high-weight-quorum'; total: number }
  | { type: 'weight-total' | 'strike-weight'; most: number }
  | { type: 'weight-quorum' | 'weight-kept' };

type DrawReason =
  | { type: 'few-entrants' | 'past-time' | 'not-a-draw' }
  | { type: 'entrant-twice'; line: number; text: string; first: number }
  | { type: 'long-entrant'; line: number; most: number }
  | { type: 'winners'; most: number }
  | { type: 'early-round'; least: number }
  | { type: 'late-draw'; days: number };

/** Why a request to officials, or a word of theirs, came to nothing. */
export type BoardReason = {
  type: 'no-request' | 'false-successor' | 'decided' | 'request-lapsed' | 'change-waits';
};

export type Reason =
  | LineReason
  | MailReason
  | MailerReason
  | ChangeReason
  | FileReason
  | PollReason
  | MeetingReason
  | WeightReason
  | DrawReason
  | BoardReason;
