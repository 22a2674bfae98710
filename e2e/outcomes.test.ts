/** What the commands and the exports say of a result, and of a file that proves none. */
import { randomBytes } from 'node:crypto';
import { strToU8, zipSync } from 'fflate';
import { exportResult, verifyFile, verifyMinutes } from 'ostraka';
import { expect, test } from 'vitest';
import { minutesAsText, minutesReport } from '../relay/src/commands/minutes-report.ts';
import { frozen } from './fixtures/frozen.ts';

const { bytes, json } = frozen('v1');
const readable = strToU8('<!doctype html>\n<html lang="en">');

test('a file that proves nothing is not called false', async () => {
  for (const [file, cause] of [
    [readable, /readable copy/],
    [zipSync({ 'minutes.html': readable }), /no record/],
    [zipSync({ 'poll.ostraka': bytes('record.ostraka') }), /unpack it/],
    [zipSync({ 'meeting.ostraka': bytes('minutes.ostraka') }), /unpack it/],
  ] as const) {
    await expect(verifyFile(file)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringMatching(cause),
    });
  }
});

test('a zip that is cut short, or claims a huge record, is refused', async () => {
  const zip = Buffer.from(zipSync({ 'record-1.ostraka': randomBytes(3 << 20) }));
  await expect(verifyFile(zip.subarray(0, -30))).rejects.toThrow('format: the zip is damaged');
  zip.writeUInt32LE(2 ** 31, zip.lastIndexOf('PK\x01\x02') + 24);
  await expect(verifyFile(new Blob([zip]))).rejects.toThrow('a zip may hold 1 GiB');
});

test('minutes say who was left out, and which result they lack', async () => {
  const minutes = await verifyMinutes(bytes('minutes.ostraka'));
  const item = minutes.room.agenda[json('expected.json').meeting.item];
  expect(minutesAsText(minutes)).not.toMatch(/left out|incomplete/i);

  item.result.tally.leftOut = { ballots: 1, couldChange: [true] };
  minutes.room.agenda.push({ ...item, number: 9, fate: 'pending', result: undefined });
  expect(minutesAsText(minutes)).toMatch(
    /Incomplete: item 9.*enough to change this result.*no ballot from 1 of/s,
  );
  expect(minutesReport(minutes)).toMatchObject({ leftOut: 1, questions: [{ leftOutCouldChange: true }] });
  expect(exportResult({ form: item.business.form, ...item.result }, 'csv')).toContain(
    '"Those left out may have changed it","","yes"',
  );
});
