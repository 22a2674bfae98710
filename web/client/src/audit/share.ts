/** One thread's share of an audit. Every thread reads the whole record, and verifies a part of its proofs. */
import { Auditor, type AuditStep, load } from '../core.ts';
import { hasCode } from '../errors.ts';

export interface Place {
  network: string | undefined;
  /** From 0. */
  thread: number;
  threads: number;
}

/** Of several threads' refusals, the one of the lowest rank is what a thread alone would find. */
export interface Refusal {
  rank: number;
  message: string;
}

/** A helper is told its place, and then each slice. It says `null` once it is ready, and answers each slice. */
export type Question = Place | Uint8Array;
export type Reply = Refusal | null;

export function offer(auditor: Auditor, slice: Uint8Array): AuditStep | Refusal {
  try {
    return auditor.push(slice);
  } catch (error) {
    if (!hasCode(error, 'false-record')) throw error;
    return { rank: auditor.rank(), message: error.message };
  }
}

/** A helper thread's whole life. */
export async function help(
  listen: (hear: (question: Question) => void) => void,
  reply: (reply: Reply) => void,
): Promise<void> {
  await load();
  let auditor: Auditor;
  listen((question) => {
    if (question instanceof Uint8Array) {
      const outcome = offer(auditor, question);
      reply(typeof outcome === 'string' ? null : outcome);
    } else {
      auditor = new Auditor(question.network, question.thread, question.threads);
    }
  });
  reply(null);
}

export interface Thread {
  post(question: Question): void;
  stop(): void;
}

export interface ThreadListener {
  onReply(reply: Reply): void;
  onDeath(cause: unknown): void;
}
