/** One run through a list of mails. Every run makes progress, and none repeats a mail that may have arrived. */
import { messageOf, sleep } from 'ostraka/transport';
import { oneLine } from '../commands/terminal.ts';
import type { Fate, Outbox } from './outbox.ts';
import { MAX_REFUSALS, refusalKind } from './refusal.ts';
import type { Mail, Postbox } from './smtp.ts';

/** After an interrupt, the mail that is under way has this long to be answered. */
const GRACE_MILLIS = 5_000;

export interface Recipient {
  name: string;
  email: string;
}

const recipientOf = ({ to }: Mail): Recipient => ({ name: to.name, email: to.address });

/** Each mail is in one of the first five. */
export interface Report {
  sent: number;
  sentBefore: number;
  /** Not tried, because the run stopped. */
  waiting: number;
  failures: (Recipient & { message: string; permanent: boolean })[];
  /** Those whose mail may or may not have gone. */
  unconfirmed: Recipient[];
  error?: string;
}

interface Options {
  postbox: Postbox;
  outbox: Outbox;
  /** Besides the mails that are untried or deferred, those with these fates go again. */
  again: Fate[];
  /** Milliseconds from one mail to the next. */
  gap: number;
  signal: AbortSignal;
}

export class Mailing {
  readonly #options: Options;
  readonly #report: Report = { sent: 0, sentBefore: 0, waiting: 0, failures: [], unconfirmed: [] };
  readonly #givingUp = new AbortController();
  #refusals = 0;

  constructor(options: Options) {
    this.#options = options;
  }

  async run(mails: Mail[], onProgress: (done: number, total: number) => void): Promise<Report> {
    const { gap, signal } = this.#options;
    const due = this.#due(mails);
    this.#report.waiting = due.length;
    signal.addEventListener('abort', () => setTimeout(() => this.#givingUp.abort(), GRACE_MILLIS).unref());
    try {
      let dueAt = 0;
      for (const [index, mail] of due.entries()) {
        await sleep(Math.max(0, dueAt - performance.now()), signal);
        signal.throwIfAborted();
        if (this.#refusals === MAX_REFUSALS)
          throw new Error(`the mail server refused ${MAX_REFUSALS} mails in a row`);
        dueAt = performance.now() + gap;
        await this.#send(mail);
        onProgress(index + 1, due.length);
      }
    } catch (error) {
      this.#report.error = signal.aborted ? 'interrupted' : oneLine(messageOf(error));
    }
    return this.#report;
  }

  /** The untried first, and then those that have waited longest. The others go into the report. */
  #due(mails: Mail[]): Mail[] {
    const { outbox, again } = this.#options;
    const due: { mail: Mail; turn: number }[] = [];
    for (const mail of mails) {
      const [{ fate, turn }, to] = [outbox.find(mail), recipientOf(mail)];
      if (!fate || fate === 'deferred' || again.includes(fate)) due.push({ mail, turn });
      else if (fate === 'sent') this.#report.sentBefore++;
      else if (fate === 'unconfirmed') this.#report.unconfirmed.push(to);
      else
        this.#report.failures.push({
          ...to,
          message: 'the server refused the address before',
          permanent: true,
        });
    }
    return due.sort((a, b) => a.turn - b.turn).map(({ mail }) => mail);
  }

  /** Throws if the run must stop. */
  async #send(mail: Mail): Promise<void> {
    const [{ postbox, outbox }, report, to] = [this.#options, this.#report, recipientOf(mail)];
    // A try that fails says nothing of an earlier one that may have arrived.
    const isInDoubt = outbox.find(mail).fate === 'unconfirmed';
    let hasLeft = false;
    const onLeaving = (): void => {
      outbox.record(mail, 'unconfirmed');
      hasLeft = true;
    };
    const refusal = await postbox.send(mail, onLeaving, this.#givingUp.signal).catch((error: unknown) => {
      if (hasLeft) {
        report.waiting--;
        report.unconfirmed.push(to);
      } else if (!isInDoubt) {
        // If the failure is this mail's doing, it holds up no other in the next run.
        outbox.record(mail, 'deferred');
      }
      throw error;
    });
    report.waiting--;
    if (!refusal) {
      report.sent++;
      this.#refusals = 0;
      return outbox.record(mail, 'sent');
    }
    const kind = refusalKind(refusal.command, refusal.reply);
    const permanent = kind === 'permanent';
    report.failures.push({ ...to, message: oneLine(refusal.reply), permanent });
    if (!isInDoubt) outbox.record(mail, permanent ? 'refused' : 'deferred');
    if (kind === 'limit') throw new Error('the mail server takes no more mail from this account for now');
    this.#refusals = permanent ? 0 : this.#refusals + 1;
  }
}
