import { open } from 'node:fs/promises';
import { type AuditStep, OstrakaError, type RecordEntry, type VerifiedRecord, verifyRecord } from 'ostraka';
import { auditAsText, auditReport } from './audit-report.ts';
import { badInput, type Command, digest, fileTrouble, note } from './command.ts';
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
  usage: 'RECORD [--network ID] [--receipt CODE]',
  summary: "Check every step of a poll's record offline, and count it.",
  options: { network: { type: 'string' }, receipt: { type: 'string' } },
  positionals: 1,
  async run(args) {
    const [network, code] = [digest(args, 'network'), digest(args, 'receipt')];
    const record = await verifyFile(args.positionals[0] ?? '', network, args.signal);
    try {
      const receipt = code === undefined ? undefined : findReceipt(record, code);
      args.print(
        { ...auditReport(record), networkChecked: network !== undefined, receipt },
        auditAsText(record, receipt),
      );
    } finally {
      record.close();
    }
    if (network === undefined) {
      note(
        `\nNo --network was given, and anyone can found a network and make a valid record on it.\nCompare this network id with the one on the poll's page: ${record.network}`,
      );
    }
  },
};

async function verifyFile(
  path: string,
  network: string | undefined,
  signal: AbortSignal,
): Promise<VerifiedRecord> {
  try {
    await using file = await open(path);
    const { size } = await file.stat();
    return await withProgress((show) =>
      verifyRecord(file.createReadStream({ highWaterMark: CHUNK_BYTES, autoClose: false }), {
        network,
        signal,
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
