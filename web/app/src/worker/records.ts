import {
  type Audited,
  type AuditStep,
  decodeLink,
  fingerprintWords,
  load,
  type Poll,
  type RecordEntry,
  type Recounted,
  type RecountRequest,
  subjectOf,
  type VerifiedRecord,
} from 'ostraka';
import { refusal } from '../failure.ts';
import { asData, type CheckedFile } from './checked.ts';
import { network } from './connection.ts';

/** Downloads and checks records, one task at a time: a new one ends the last. */
class Records {
  #task = new AbortController();
  #verified: VerifiedRecord[] = [];

  download(poll: Poll, onProgress: (share: number) => void): Promise<Blob> {
    return poll.record({ signal: this.#begin(), onProgress });
  }

  async verify(file: Blob, onProgress: (step: AuditStep, share: number) => void): Promise<CheckedFile> {
    const [signal, { verifyFile }] = [this.#begin(), await import('./checking.ts')];
    const verified = await verifyFile(file, {
      signal,
      onProgress: (step, bytes) => onProgress(step, bytes / file.size),
    });
    if ('room' in verified) return asData(verified);
    for (const record of this.#verified) record.close();
    this.#verified = 'records' in verified ? verified.records : [verified];
    return asData(verified);
  }

  /** In the last file that passed. */
  find(code: string): RecordEntry | undefined {
    return this.#verified.map((record) => record.find(code)).find(Boolean);
  }

  cancel(): void {
    this.#task.abort();
  }

  #begin(): AbortSignal {
    this.cancel();
    this.#task = new AbortController();
    return this.#task.signal;
  }
}

const records = new Records();

export const recordApi = {
  /** Fetches all that a check needs, the fingerprints' words too, so that it works with no connection. */
  async loadChecker(): Promise<void> {
    await Promise.all([load(), import('./checking.ts'), fingerprintWords([0, 0, 0, 0, 0, 0])]);
  },

  async downloadRecord(poll: string, onProgress: (share: number) => void): Promise<Blob> {
    return records.download((await network.promise).poll(poll), onProgress);
  },

  verifyRecord: (file: Blob, onProgress: (step: AuditStep, share: number) => void) =>
    records.verify(file, onProgress),

  async recount(
    result: Pick<Audited, 'form'> & Audited['result'],
    request: RecountRequest,
  ): Promise<Recounted> {
    return (await import('./checking.ts')).recount(result, request);
  },

  findReceipt: (code: string) => records.find(code),

  cancelRecord: (): void => records.cancel(),

  /** What a link is of, without its secret. `poll` may be the id of a meeting or a register. */
  idsOf(fragment: string): { network: string; poll: string } {
    const link = decodeLink(fragment);
    if (link.role === 'organiser' || link.role === 'official')
      throw refusal('invalid-input', 'this link names no poll or meeting; use the public link');
    return { network: link.network, poll: subjectOf(link) };
  },
};
