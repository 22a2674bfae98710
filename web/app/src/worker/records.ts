import {
  type Audited,
  type AuditStep,
  decodeLink,
  type Poll,
  type RecordEntry,
  subjectOf,
  type VerifiedMinutes,
  type VerifiedRecord,
  verifyAny,
} from 'ostraka';
import { refusal } from '../failure.ts';
import { network } from './connection.ts';

/** Downloads and checks records, one task at a time: a new one ends the last. */
class Records {
  #task = new AbortController();
  #verified: VerifiedRecord | undefined;

  download(poll: Poll, onProgress: (share: number) => void): Promise<Blob> {
    return poll.record({ signal: this.#begin(), onProgress });
  }

  async verify(
    file: Blob,
    onProgress: (step: AuditStep, share: number) => void,
  ): Promise<Audited | VerifiedMinutes> {
    const record = await verifyAny(file, {
      signal: this.#begin(),
      onProgress: (step, bytes) => onProgress(step, bytes / file.size),
    });
    if ('room' in record) return record;
    this.#verified?.close();
    this.#verified = record;
    const { find: _find, close: _close, ...audited } = record;
    return audited;
  }

  /** In the last record that passed. */
  find(code: string): RecordEntry | undefined {
    return this.#verified?.find(code);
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
  async downloadRecord(poll: string, onProgress: (share: number) => void): Promise<Blob> {
    return records.download((await network.promise).poll(poll), onProgress);
  },

  verifyRecord: (file: Blob, onProgress: (step: AuditStep, share: number) => void) =>
    records.verify(file, onProgress),

  findReceipt: (code: string) => records.find(code),

  cancelRecord: (): void => records.cancel(),

  /** What a link is of, without its secret. */
  idsOf(fragment: string): { network: string; poll: string } {
    const link = decodeLink(fragment);
    if (link.role === 'organiser')
      throw refusal('invalid-input', 'this link names no poll or meeting; use the public link');
    return { network: link.network, poll: subjectOf(link) };
  },
};
