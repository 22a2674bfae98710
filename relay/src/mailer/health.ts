/** What a mailer says of itself. No figure counts reminders or lost links, which could show who has voted. */
import { RELEASE } from '../layout.ts';
import { metric, resources } from '../service/health.ts';
import type { Identity } from './key.ts';
import type { Sender } from './sender.ts';
import type { Store } from './store.ts';

/** The body of `/health`. */
export interface MailerHealth {
  ready: boolean;
  release: string;
  network: string;
  key: string;
  readsLog: boolean;
  isAdmitted: boolean;
  isHeldBack: boolean;
  scopes: number;
  waiting: number;
  sent: number;
  refused: number;
  freeBytes: number;
  memoryBytes: number;
}

const METRICS: [name: string, field: keyof MailerHealth, help: string][] = [
  ['ready', 'ready', '1 when the mailer reads the log and a relay admits it'],
  ['reads_log', 'readsLog', '1 when its last try at reading the log succeeded'],
  ['admitted', 'isAdmitted', '1 when a relay admits its key'],
  ['held_back', 'isHeldBack', '1 while the mail server takes no mail'],
  ['scopes', 'scopes', 'Polls and registers whose secrets it holds'],
  ['waiting_links', 'waiting', 'Links that wait to be mailed'],
  ['sent_links_total', 'sent', 'Links that the mail server took, since the start'],
  ['refused_links_total', 'refused', 'Links that were given up, since the start'],
  ['disk_free_bytes', 'freeBytes', 'Space left for the database'],
  ['memory_bytes', 'memoryBytes', 'Resident memory'],
];

export function healthOf(
  { network, key }: Identity,
  { db }: Store,
  sender: Sender,
  { readsLog, isAdmitted }: Pick<MailerHealth, 'readsLog' | 'isAdmitted'>,
): MailerHealth {
  const { freeBytes, memoryBytes } = resources(db.path);
  return {
    ready: readsLog && isAdmitted,
    release: RELEASE,
    network,
    key,
    readsLog,
    isAdmitted,
    isHeldBack: sender.trouble !== undefined,
    scopes: db.number('SELECT count(*) FROM scopes WHERE erasedAt IS NULL'),
    waiting: db.number(
      "SELECT count(*) FROM jobs WHERE organiser IN (SELECT id FROM organisers) AND kind = 'link'",
    ),
    ...sender.counts,
    freeBytes,
    memoryBytes,
  };
}

export function metricsOf(health: MailerHealth): string {
  return METRICS.map(([name, field, help]) => metric(`mailer_${name}`, help, Number(health[field]))).join('');
}
