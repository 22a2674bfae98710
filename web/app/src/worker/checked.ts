/** What a file that passed proves, as plain data for the page. */
import {
  type Audited,
  fingerprintWords,
  type Trust,
  trustOf,
  type VerifiedMeeting,
  type VerifiedMinutes,
  type VerifiedRecord,
  type VerifiedZip,
} from 'ostraka';

/** With its fingerprint in words, if it has one, and who ran the relays that counted it. */
export type CheckedRecord = Audited & { words: string | undefined; trust: Trust };

export type CheckedZip = Omit<VerifiedZip, 'records' | 'close'> & {
  records: (CheckedRecord & { file: string })[];
};

/** With who ran the founding relays, the only ones that its minutes name. */
export type CheckedRoom = VerifiedMinutes & { trust: Trust };

export type CheckedMeeting = Omit<VerifiedMeeting, 'records' | 'rooms' | 'close'> & {
  records: CheckedRecord[];
  rooms: CheckedRoom[];
};

export type CheckedMinutes = CheckedMeeting | CheckedRoom;

export type CheckedFile = CheckedRecord | CheckedMinutes | CheckedZip;

const ofRecord = async <T extends VerifiedRecord>({ find: _find, close: _close, ...audited }: T) => ({
  ...audited,
  words: audited.fingerprint && (await fingerprintWords(audited.fingerprint)),
  trust: trustOf(audited.committee, audited.founders),
});

const ofRoom = (minutes: VerifiedMinutes): CheckedRoom => ({ ...minutes, trust: trustOf(minutes.founders) });

export async function asData(
  verified: VerifiedRecord | VerifiedMinutes | VerifiedZip | VerifiedMeeting,
): Promise<CheckedFile> {
  if ('room' in verified) return ofRoom(verified);
  if (!('records' in verified)) return ofRecord(verified);
  const { close: _close, ...zip } = verified;
  const records = await Promise.all(zip.records.map(ofRecord));
  return { ...zip, records, ...('rooms' in verified && { rooms: verified.rooms.map(ofRoom) }) };
}
