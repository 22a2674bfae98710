import { audit, type VerifyOptions } from './audit/run.ts';
import {
  type Audited,
  type Auditor,
  checkMinutes,
  isMinutes,
  load,
  type RecordEntry,
  roomLimits,
  type VerifiedMinutes,
} from './core.ts';
import { OstrakaError } from './errors.ts';
import { bytesOf, peeking, type RecordSource, slicesOf } from './record-source.ts';

export type { RecordSource };

/** A record that passed every check. It holds an index of the ballots until it is closed. */
export interface VerifiedRecord extends Audited {
  /** Where the ballot with this receipt code is, if the record holds it. Case and spaces are ignored. */
  find(code: string): RecordEntry | undefined;
  close(): void;
}

/** Checks a poll's record offline and counts it. Throws `false-record` with the message "step: cause". */
export async function verifyRecord(
  source: RecordSource,
  options: VerifyOptions = {},
): Promise<VerifiedRecord> {
  await load();
  const auditor = await audit(slicesOf(source), options);
  try {
    return withIndex(auditor.finish(), auditor);
  } catch (error) {
    auditor.free();
    throw error;
  }
}

/** Checks a meeting's minutes offline, and counts each motion. Throws as `verifyRecord` does. */
export async function verifyMinutes(
  source: RecordSource,
  { network, signal }: VerifyOptions = {},
): Promise<VerifiedMinutes> {
  await load();
  const limit = roomLimits().minutesBytes;
  const file = await bytesOf(source, limit, signal);
  if (!file) throw new OstrakaError('false-record', `format: minutes have at most ${limit >>> 20} MiB`);
  return checkMinutes(file, network);
}

/** Tells a record from minutes by its first bytes, and checks it. Only minutes have `room`. */
export async function verifyAny(
  source: RecordSource,
  options: VerifyOptions = {},
): Promise<VerifiedRecord | VerifiedMinutes> {
  await load();
  return peeking<VerifiedRecord | VerifiedMinutes>(source, (start, whole) =>
    (isMinutes(start) ? verifyMinutes : verifyRecord)(whole, options),
  );
}

function withIndex(audited: Audited, auditor: Auditor): VerifiedRecord {
  let isOpen = true;
  return {
    ...audited,
    find(code) {
      if (!isOpen) throw new OstrakaError('closed', 'the record was closed');
      return auditor.find(code.replace(/\s/g, ''));
    },
    close() {
      if (isOpen) auditor.free();
      isOpen = false;
    },
  };
}
