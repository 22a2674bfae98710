import { open } from 'node:fs/promises';
import {
  type AuditStep,
  MAX_THREADS,
  OstrakaError,
  type RecordEntry,
  type VerifiedRecord,
  type VerifiedZip,
  type VerifyOptions,
  verifyFile,
} from 'ostraka';
import { reportAudit } from './audit-report.ts';
import { badInput, type Command, digest, fileTrouble, integer, note } from './command.ts';
import { METHOD_OPTIONS } from './election.ts';
import { EXPORT_OPTIONS, EXPORT_USAGE, exporter } from './export.ts';
import { reportMeeting } from './meeting-report.ts';
import { minutesAsText, minutesReport } from './minutes-report.ts';
import { withProgress } from './progress.ts';
import { RECOUNT_USAGE, recounter } from './recount.ts';
import { reportZip } from './zip-report.ts';

const CHUNK_BYTES = 256 << 10;

const STEPS: Record<AuditStep, string> = {
  head: 'Checking the seal, the close and the lots',
  roll: 'Checking the roll',
  ballots: 'Checking the ballots',
  shuffles: 'Checking the shuffles',
  decryption: 'Checking the decryption',
};

export const command: Command = {
  usage: `RECORD [--network ID] [--receipt CODE] [--threads N] ${RECOUNT_USAGE} ${EXPORT_USAGE}`,
  summary:
    "Check a poll's record, or the minutes of a meeting or a register, offline, and count again. With --withdraw or --method, recount a question.",
  options: {
    network: { type: 'string' },
    receipt: { type: 'string' },
    threads: { type: 'string' },
    ...METHOD_OPTIONS,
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
    const recount = await recounter(args);
    const checked = await verifyPath(path, { network, threads, signal: args.signal });
    const networkChecked = network !== undefined;
    if ('room' in checked) {
      if (code !== undefined)
        throw badInput("--receipt goes with a poll's record, and these are a meeting's minutes");
      if (recount) throw badInput("a recount takes a poll's record, and these are a meeting's minutes");
      await write(checked);
      args.print({ ...minutesReport(checked), networkChecked }, minutesAsText(checked));
    } else {
      try {
        const receiptIn = (record: VerifiedRecord): RecordEntry | undefined =>
          code === undefined ? undefined : record.find(code);
        if (code !== undefined && !('records' in checked ? checked.records : [checked]).some(receiptIn))
          throw noReceipt(checked);
        if (recount && 'records' in checked)
          throw badInput("a recount takes one poll's record; unpack the zip");
        const recounted = 'records' in checked ? undefined : recount?.(checked);
        await write(checked, recounted);
        const [value, text] = await ('meeting' in checked
          ? reportMeeting(checked, receiptIn)
          : 'records' in checked
            ? reportZip(checked, receiptIn)
            : reportAudit(checked, receiptIn(checked), recounted));
        args.print({ ...value, networkChecked }, text);
      } finally {
        checked.close();
      }
    }
    if (!networkChecked) {
      note(
        `\nNo --network was given, and anyone can found a network and make a valid record on it.\nCompare this network id with the one on the ${'room' in checked || 'meeting' in checked ? 'meeting' : 'poll'}'s page: ${checked.network}`,
      );
    }
  },
};

async function verifyPath(path: string, options: VerifyOptions): ReturnType<typeof verifyFile> {
  try {
    await using file = await open(path);
    const { size } = await file.stat();
    const stream = file.createReadStream({ highWaterMark: CHUNK_BYTES, autoClose: false });
    return await withProgress((show) =>
      verifyFile(stream, {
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

function noReceipt(checked: VerifiedRecord | VerifiedZip): OstrakaError {
  const what = 'records' in checked ? 'this zip' : `the record of the poll ${checked.poll}`;
  return new OstrakaError(
    'false-record',
    `receipt: ${what} passes every other check, but holds no ballot with this code`,
  );
}
