import { open } from 'node:fs/promises';
import {
  type AuditStep,
  MAX_THREADS,
  OstrakaError,
  type RecordEntry,
  type VerifiedMinutes,
  type VerifiedRecord,
  type VerifyOptions,
  verifyAny,
} from 'ostraka';
import { auditAsText, auditReport } from './audit-report.ts';
import { badInput, type Command, digest, fileTrouble, integer, note } from './command.ts';
import { EXPORT_OPTIONS, EXPORT_USAGE, exporter } from './export.ts';
import { minutesAsText, minutesReport } from './minutes-report.ts';
import { withProgress } from './progress.ts';

const CHUNK_BYTES = 256 << 10;

const STEPS: Record<AuditStep, string> = {
  head: 'Checking the seal, the close and the lots',
  roll: 'Checking the roll',
  ballots: 'Checking the ballots',
  shuffles: 'Checking the shuffles',
  decryption: 'Checking the decryption',
};

export const command: Command = {
  usage: `RECORD [--network ID] [--receipt CODE] [--threads N] ${EXPORT_USAGE}`,
  summary: "Check a poll's record or a meeting's minutes offline, and count again.",
  options: {
    network: { type: 'string' },
    receipt: { type: 'string' },
    threads: { type: 'string' },
    ...EXPORT_OPTIONS,
  },
  positionals: 1,
  async run(args) {
    const [path, network, code] = [
      args.positionals[0] ?? '',
      digest(args, 'network'),
      digest(args, 'receipt'),
    ];
    const [write, threads] = [exporter(args), integer(args, 'threads', 1, MAX_THREADS)];
    const checked = await verifyFile(path, { network, threads, signal: args.signal });
    const networkChecked = network !== undefined;
    if ('room' in checked) {
      if (code !== undefined)
        throw badInput("--receipt goes with a poll's record, and these are a meeting's minutes");
      await write(checked);
      args.print({ ...minutesReport(checked), networkChecked }, minutesAsText(checked));
    } else {
      try {
        const receipt = code === undefined ? undefined : findReceipt(checked, code);
        await write(checked);
        args.print({ ...auditReport(checked), networkChecked, receipt }, auditAsText(checked, receipt));
      } finally {
        checked.close();
      }
    }
    if (!networkChecked) {
      note(
        `\nNo --network was given, and anyone can found a network and make a valid record on it.\nCompare this network id with the one on the ${'room' in checked ? 'meeting' : 'poll'}'s page: ${checked.network}`,
      );
    }
  },
};

async function verifyFile(path: string, options: VerifyOptions): Promise<VerifiedRecord | VerifiedMinutes> {
  try {
    await using file = await open(path);
    const { size } = await file.stat();
    const stream = file.createReadStream({ highWaterMark: CHUNK_BYTES, autoClose: false });
    return await withProgress((show) =>
      verifyAny(stream, {
        ...options,
        // A pipe has no size.
        onProgress: (step, bytes) => show(STEPS[step], bytes, size || Infinity, `${bytes >>> 10} KiB`),
      }),
    );
  } catch (error) {
    const isFileError = error instanceof Error && 'syscall' in error;
    throw isFileError ? badInput(`${path}: ${fileTrouble(error, 'file')}`) : error;
  }
}

function findReceipt(record: VerifiedRecord, code: string): RecordEntry {
  const entry = record.find(code);
  if (entry) return entry;
  throw new OstrakaError(
    'false-record',
    `receipt: the record of the poll ${record.poll} passes every other check, but holds no ballot with this code`,
  );
}
