/** What became of each member's mail, as the command line shows it. */
import { type Delivery, type Mailer, makerAt, type Person, personAt, publicKeyAt, type Roll } from 'ostraka';
import { sleep } from 'ostraka/transport';
import { withProgress } from './progress.ts';
import { oneLine } from './terminal.ts';

const LOOK_MILLIS = 500;
/** A long list is read less often. */
const MILLIS_PER_MEMBER = 0.2;
const MAX_LINES = 100;

export interface MemberDelivery extends Delivery, Person {
  /** From 0. */
  at: number;
}

export interface DeliveryReport extends Record<Delivery['state'], number> {
  sentBefore: number;
  failures: (Person & Pick<Delivery, 'state' | 'cause'>)[];
}

/** Of those on the present roll whose link the mailer made. */
export async function deliveriesOf(mailer: Mailer, scope: string, roll: Roll): Promise<MemberDelivery[]> {
  const byKey = new Map((await mailer.deliveries(scope)).map((delivery) => [delivery.key, delivery]));
  return [...roll.plan.secrets.keys()]
    .filter((at) => makerAt(roll, at) === 'mailer')
    .map((at) => {
      const key = publicKeyAt(roll, at);
      return { at, ...personAt(roll, at), ...(byKey.get(key) ?? { key, state: 'unsent' }) };
    });
}

/** Until no mail waits, or none has left the queue for `patience` milliseconds. */
export function awaitDeliveries(
  read: () => Promise<MemberDelivery[]>,
  sentBefore: number,
  patience: number,
  signal: AbortSignal,
): Promise<DeliveryReport> {
  return withProgress(async (show) => {
    for (let [fewest, movedAt] = [Infinity, 0]; ; ) {
      const all = await read();
      const report = reportOn(all, sentBefore);
      const done = all.length - report.waiting;
      show('Mailing', done, all.length, `${done}/${all.length}`);
      if (report.waiting < fewest) [fewest, movedAt] = [report.waiting, performance.now()];
      if (report.waiting === 0 || performance.now() - movedAt >= patience) return report;
      await sleep(LOOK_MILLIS + MILLIS_PER_MEMBER * all.length, signal);
      signal.throwIfAborted();
    }
  });
}

function reportOn(all: MemberDelivery[], sentBefore: number): DeliveryReport {
  const count = (wanted: Delivery['state']): number => all.filter(({ state }) => state === wanted).length;
  return {
    sent: Math.max(0, count('sent') - sentBefore),
    sentBefore,
    refused: count('refused'),
    waiting: count('waiting'),
    unsent: count('unsent'),
    failures: all
      .filter(({ state, cause }) => state !== 'sent' && (state !== 'waiting' || cause))
      .map(({ name, email, state, cause }) => ({ name, email, state, ...(cause && { cause }) })),
  };
}

export function personAsText({ name, email }: Person): string {
  return oneLine(email && email !== name ? `${name} <${email}>` : name);
}

export function deliveriesAsText(report: DeliveryReport): string[] {
  const { sent, sentBefore, refused, waiting, unsent, failures } = report;
  const advice: [boolean, string][] = [
    [waiting > 0, 'The mailer goes on by itself. Run the same command again to see how far it is.'],
    [
      refused > 0,
      'To correct an address, use `ostraka poll replace ID WHO --email ADDRESS`, and send again.',
    ],
    [unsent > 0, 'A link is sent only once the log shows it as valid. Run the same command again later.'],
  ];
  return [
    ...failures
      .slice(0, MAX_LINES)
      .map((it) => `${personAsText(it)}: ${it.state}${it.cause ? `, ${oneLine(it.cause)}` : ''}`),
    ...(failures.length > MAX_LINES ? [`And ${failures.length - MAX_LINES} more, which --json lists.`] : []),
    `Sent: ${sent}. Sent before: ${sentBefore}. Refused: ${refused}. Waiting: ${waiting}. Not queued: ${unsent}.`,
    ...advice.flatMap(([applies, line]) => (applies ? [line] : [])),
  ];
}
