/** A meeting's minutes: a zip of its log, the record of each motion that the relays counted, and each room's minutes. */
import { zipSync } from 'fflate';
import type { Network } from '../network.ts';
import type { Poll } from '../poll.ts';
import { sleep } from '../util.ts';
import type { Meeting } from './meeting.ts';

/** How long the minutes wait for a count that is under way. */
const PATIENCE_MILLIS = 60_000;

export interface MinutesOptions {
  /** Hears how many items have been fetched, of how many. */
  onProgress?: (done: number, of: number) => void;
}

export async function gatherMinutes(
  network: Network,
  meeting: Meeting,
  { onProgress }: MinutesOptions = {},
  chair?: { secret: string; names: Record<string, string> },
): Promise<Blob> {
  const { items, members } = await meeting.status();
  // Those who never came and gave no proxy stay unnamed.
  const names = members.map(({ key }): [string, string] => [key, chair?.names[key] ?? '']);
  const files: Record<string, Uint8Array> = {
    'meeting.ostraka': await meeting.file(chair && { secret: chair.secret, names }),
  };
  const rooms = new Set<string>();
  for (const { number, business } of items) {
    onProgress?.(number - 1, items.length);
    if (business.type === 'poll') {
      const record = await recordOf(network.poll(business.poll), network.period);
      if (record) files[`record-${number}.ostraka`] = new Uint8Array(await record.arrayBuffer());
    } else if (business.type === 'room' && !rooms.has(business.room)) {
      const minutes = await network.room(business.room).minutes();
      files[`room-${rooms.add(business.room).size}.ostraka`] = new Uint8Array(await minutes.arrayBuffer());
    }
  }
  return new Blob([new Uint8Array(zipSync(files, { level: 0 }))], { type: 'application/zip' });
}

/** Nothing for a poll that is open or cancelled, or whose count does not end in time. */
async function recordOf(poll: Poll, period: number): Promise<Blob | undefined> {
  for (let looks = PATIENCE_MILLIS / period; looks > 0; looks--, await sleep(period)) {
    const { stage } = await poll.status();
    if (stage === 'closed') return poll.record();
    if (stage !== 'closing' && stage !== 'counting') break;
  }
  return undefined;
}
