/** The minutes of a meeting or a register: a zip of files with proofs, beside a readable copy that proves nothing. */
import { strFromU8, unzipSync } from 'fflate';
import type { VerifyOptions } from './audit/run.ts';
import { type CheckedMeetingLog, checkMeetingLog, isMeetingLog, load, type VerifiedMinutes } from './core.ts';
import { hasCode, OstrakaError } from './errors.ts';
import { joinMinutes, type VerifiedMeeting } from './meeting/verify.ts';
import { bytesOf, peeking, type RecordSource } from './record-source.ts';
import { type VerifiedRecord, verifyAny } from './verify.ts';

const MAX_ZIP_BYTES = 1 << 30;
const MAX_ZIP_FILES = 20_000;
const MAGIC_BYTES = 16;
/** When macOS packs a folder again, it adds a hidden twin of each file. */
const RECORD_NAME = /(?:^|\/)(?!\._)[^/]+\.ostraka$/;
const BY_NUMBER = new Intl.Collator('en', { numeric: true });

/** Records of one register that all passed. Nothing shows that the register had no other poll. */
export interface VerifiedZip {
  network: string;
  register: string;
  organiser: string;
  /** In the order of their files' names. */
  records: (VerifiedRecord & { file: string })[];
  close(): void;
}

type Verified = VerifiedRecord | VerifiedMinutes | VerifiedZip | VerifiedMeeting;

const refusal = (cause: string): OstrakaError => new OstrakaError('invalid-input', cause);
const mixed = (): OstrakaError =>
  refusal('this zip is not the minutes of one register or meeting; unpack it, and check each file alone');
const tooLarge = (): OstrakaError =>
  refusal(
    `a zip may hold ${MAX_ZIP_BYTES >> 30} GiB in ${MAX_ZIP_FILES} files; unpack it, and check each record alone`,
  );

/**
 * As `verifyAny`, and also takes the zip of a register or a meeting. Those have `records`, and the second has
 * `meeting`. A file that is neither true nor false, such as a readable copy, throws `invalid-input`.
 */
export function verifyFile(source: RecordSource, options: VerifyOptions = {}): Promise<Verified> {
  return peeking<Verified>(source, async (start, whole) => {
    const text = strFromU8(start, true);
    if (text.startsWith('<!doctype html'))
      throw refusal('this is a readable copy, which holds no proofs; check the .ostraka or .zip file');
    await load();
    const isZip = text.startsWith('PK\x03\x04');
    return isZip || isMeetingLog(start) ? verifyZip(whole, options, isZip) : verifyAny(whole, options);
  });
}

async function verifyZip(
  source: RecordSource,
  options: VerifyOptions,
  isZip: boolean,
): Promise<VerifiedZip | VerifiedMeeting> {
  const zip = await bytesOf(source, MAX_ZIP_BYTES, options.signal);
  if (!zip) throw tooLarge();
  const files: [string, Uint8Array][] = isZip ? recordsIn(zip) : [['this file', zip]];
  const size = files.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  const [records, rooms, logs]: [VerifiedZip['records'], VerifiedMinutes[], CheckedMeetingLog[]] = [
    [],
    [],
    [],
  ];
  const close = (): void => {
    for (const record of records) record.close();
  };
  const take = async (file: string, bytes: Uint8Array, done: number): Promise<void> => {
    if (isMeetingLog(bytes.subarray(0, MAGIC_BYTES)))
      return void logs.push(checkMeetingLog(bytes, options.network));
    const part = await verifyAny(bytes, {
      ...options,
      onProgress: (step, read) => options.onProgress?.(step, Math.floor(((done + read) / size) * zip.length)),
    });
    if ('room' in part) rooms.push(part);
    else records.push({ ...part, file });
  };
  try {
    let done = 0;
    for (const [file, bytes] of files) {
      await take(file, bytes, done).catch((error: unknown) => {
        if (!hasCode(error, 'false-record')) throw error;
        throw new OstrakaError('false-record', `${(error as OstrakaError).message} (in ${file})`);
      });
      done += bytes.length;
    }
    const [log, second] = logs;
    if (log && !second) return { ...joinMinutes(log, records, rooms), close };
    if (log || rooms.length > 0) throw mixed();
    return { ...ofOneRegister(records), close };
  } catch (error) {
    close();
    throw error;
  }
}

function ofOneRegister(records: VerifiedZip['records']): Omit<VerifiedZip, 'close'> {
  const [first] = records;
  if (!first) throw refusal('this zip holds no record of a counted vote, so there is nothing to check');
  const { network, register, organiser } = first;
  const isAlike = (record: VerifiedRecord): boolean =>
    record.network === network && record.register === register && record.organiser === organiser;
  const isRepeated = new Set(records.map(({ poll }) => poll)).size < records.length;
  if (!register || isRepeated || !records.every(isAlike)) throw mixed();
  return { network, register, organiser, records };
}

function recordsIn(zip: Uint8Array): [name: string, bytes: Uint8Array][] {
  const names = new Set<string>();
  let unpacked = 0;
  try {
    const files = unzipSync(zip, {
      filter({ name, size, originalSize }) {
        // Of two files with one name, another program might unpack the one that was not checked.
        if (names.has(name)) throw new Error('a name is repeated');
        const isRecord = RECORD_NAME.test(name);
        if (isRecord) unpacked += Math.max(size, originalSize);
        if (names.add(name).size > MAX_ZIP_FILES || unpacked > MAX_ZIP_BYTES) throw tooLarge();
        return isRecord;
      },
    });
    return Object.entries(files).sort(([a], [b]) => BY_NUMBER.compare(a, b));
  } catch (error) {
    if (error instanceof OstrakaError) throw error;
    throw new OstrakaError('false-record', 'format: the zip is damaged or cut short');
  }
}
