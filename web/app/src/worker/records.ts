import {
  type Audited,
  type AuditStep,
  type Poll,
  type RecordEntry,
  type VerifiedMinutes,
  type VerifiedRecord,
  verifyAny,
} from 'ostraka';

/** Downloads and checks records, one task at a time: a new one ends the last. */
export class Records {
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
