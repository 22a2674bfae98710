/** A register's minutes: a zip of its polls' records, beside a readable copy that proves nothing. */
import { strFromU8, unzipSync } from 'fflate';
import type { VerifyOptions } from './audit/run.ts';
import type { VerifiedMinutes } from './core.ts';
import { hasCode, OstrakaError } from './errors.ts';
import { bytesOf, peeking, type RecordSource } from './record-source.ts';
import { type VerifiedRecord, verifyAny } from './verify.ts';

const MAX_ZIP_BYTES = 1 << 30;
const MAX_ZIP_FILES = 20_000;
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

type Verified = VerifiedRecord | VerifiedMinutes | VerifiedZip;

const refusal = (cause: string): OstrakaError => new OstrakaError('invalid-input', cause);
const tooLarge = (): OstrakaError =>
  refusal(
    `a zip may hold ${MAX_ZIP_BYTES >> 30} GiB in ${MAX_ZIP_FILES} files; unpack it, and check each record alone`,
  );

/**
 * As `verifyAny`, and also takes a register's zip, which alone has `records`. A file that is neither true nor
 * false, such as a readable copy, throws `invalid-input`.
 */
export function verifyFile(source: RecordSource, options: VerifyOptions = {}): Promise<Verified> {
  return peeking<Verified>(source, async (start, whole) => {
    const text = strFromU8(start, true);
    if (text.startsWith('<!doctype html'))
      throw refusal('this is a readable copy, which holds no proofs; check the .ostraka or .zip file');
    return (text.startsWith('PK\x03\x04') ? verifyZip : verifyAny)(whole, options);
  });
}

async function verifyZip(source: RecordSource, options: VerifyOptions): Promise<VerifiedZip> {
  const zip = await bytesOf(source, MAX_ZIP_BYTES, options.signal);
  if (!zip) throw tooLarge();
  const files = recordsIn(zip);
  const size = files.reduce((sum, [, bytes]) => sum + bytes.length, 0);
  const records: VerifiedZip['records'] = [];
  const close = (): void => {
    for (const record of records) record.close();
  };
  const mixed = refusal('this zip is not the minutes of one register; unpack it, and check each file alone');
  try {
    let done = 0;
    for (const [file, bytes] of files) {
      const record = await verifyAny(bytes, {
        ...options,
        onProgress: (step, read) =>
          options.onProgress?.(step, Math.floor(((done + read) / size) * zip.length)),
      }).catch((error: unknown) => {
        if (!hasCode(error, 'false-record')) throw error;
        throw new OstrakaError('false-record', `${(error as OstrakaError).message} (in ${file})`);
      });
      if ('room' in record) throw mixed;
      records.push({ ...record, file });
      done += bytes.length;
    }
    const [first] = records;
    if (!first) throw refusal('this zip holds no record of a counted vote, so there is nothing to check');
    const { network, register, organiser } = first;
    const isAlike = (record: VerifiedRecord): boolean =>
      record.network === network && record.register === register && record.organiser === organiser;
    const isRepeated = new Set(records.map(({ poll }) => poll)).size < records.length;
    if (!register || isRepeated || !records.every(isAlike)) throw mixed;
    return { network, register, organiser, records, close };
  } catch (error) {
    close();
    throw error;
  }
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
