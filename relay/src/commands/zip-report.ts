/** A register's verified minutes as the command line shows them. */
import type { RecordEntry, VerifiedRecord, VerifiedZip } from 'ostraka';
import { reportAudit } from './audit-report.ts';
import { oneLine } from './terminal.ts';

/** The JSON and the text. */
export async function reportZip(
  { network, register, organiser, records }: VerifiedZip,
  receiptIn: (record: VerifiedRecord) => RecordEntry | undefined,
): Promise<[object, string]> {
  const reports = await Promise.all(
    records.map(async (record) => {
      const [value, text] = await reportAudit(record, receiptIn(record));
      return {
        value: { file: record.file, ...value },
        text: `File:      ${oneLine(record.file)}\n${text}\n`,
      };
    }),
  );
  const lines = [
    ...reports.map(({ text }) => text),
    `Every record in this zip passes (${records.length}), and is of the register ${register}.`,
    'The zip cannot show that the register had no other vote, and its readable copy was not checked.',
  ];
  return [{ network, register, organiser, records: reports.map(({ value }) => value) }, lines.join('\n')];
}
