/** A register's verified minutes as the command line shows them. */
import type { RecordEntry, VerifiedRecord, VerifiedZip } from 'ostraka';
import { auditAsText, auditReport } from './audit-report.ts';
import { oneLine } from './terminal.ts';

type ReceiptIn = (record: VerifiedRecord) => RecordEntry | undefined;

export function zipReport(
  { network, register, organiser, records }: VerifiedZip,
  receiptIn: ReceiptIn,
): object {
  return {
    network,
    register,
    organiser,
    records: records.map((record) => ({
      file: record.file,
      ...auditReport(record),
      receipt: receiptIn(record),
    })),
  };
}

export function zipAsText({ register, records }: VerifiedZip, receiptIn: ReceiptIn): string {
  return [
    ...records.map(
      (record) => `File:      ${oneLine(record.file)}\n${auditAsText(record, receiptIn(record))}\n`,
    ),
    `Every record in this zip passes (${records.length}), and is of the register ${register}.`,
    'The zip cannot show that the register had no other vote, and its readable copy was not checked.',
  ].join('\n');
}
