import {
  type AuditedBoard,
  type Network,
  type PollResult,
  type PollStatus,
  type RegisterStatus,
  type Trust,
  trustOf,
  verifyRecord,
} from 'ostraka';
import { sleep } from 'ostraka/transport';
import { asData, type CheckedMinutes } from './checked.ts';
import { network } from './connection.ts';

/** How long the minutes wait, in all, for counts that are under way. */
const PATIENCE_MILLIS = 60_000;

export type OnProgress = (done: number, of: number, isCounting?: boolean) => void;

/** With what it proves. */
export interface MinutesFile {
  file: Blob;
  minutes: CheckedMinutes;
}

export async function checkedMinutes({ id }: Network, file: Blob): Promise<MinutesFile> {
  const verified = await (await import('./checking.ts')).verifyFile(file, { network: id });
  const minutes = (await asData(verified)) as CheckedMinutes;
  if ('close' in verified) verified.close();
  return { file, minutes };
}

export interface Minuted {
  status: PollStatus;
  /** Of the relays that counted it, or else of today's. */
  trust: Trust;
  /** If it has been counted: its record, which has passed, and what that proves. */
  record?: Uint8Array<ArrayBuffer>;
  result?: PollResult;
  /** By its record, or else by the log. */
  board?: AuditedBoard | undefined;
}

async function minutesOf(network: Network, id: string, onProgress: OnProgress): Promise<Minuted[]> {
  const [{ polls }, items]: [RegisterStatus, Minuted[]] = [await network.register(id).status(), []];
  let looks = PATIENCE_MILLIS / network.period;
  for (const poll of polls.map((each) => network.poll(each))) {
    let status = await poll.status();
    while ((status.stage === 'closing' || status.stage === 'counting') && looks-- > 0) {
      onProgress(items.length, polls.length, true);
      await sleep(network.period);
      status = await poll.status();
    }
    onProgress(items.length, polls.length, false);
    if (status.stage !== 'closed') {
      const board = status.board && (await (await import('./boards.ts')).decisionsIn(network, status.id));
      items.push({ status, trust: network.trust, board });
      continue;
    }
    const record = new Uint8Array(await (await poll.record()).arrayBuffer());
    const { result, committee, founders, board, close } = await verifyRecord(record, { network: network.id });
    close();
    items.push({ status, trust: trustOf(committee, founders), record, result, board });
  }
  return items;
}

export const minutesApi = {
  async registerMinutes(register: string, onProgress: OnProgress): Promise<Minuted[]> {
    return minutesOf(await network.promise, register, onProgress);
  },

  /** A meeting so far, with no names. */
  async minutes(meeting: string, onProgress: OnProgress): Promise<MinutesFile> {
    const reached = await network.promise;
    return checkedMinutes(reached, await reached.minutes(meeting, { onProgress }));
  },

  /** The same of a room that stands alone. */
  async roomMinutes(room: string): Promise<MinutesFile> {
    const reached = await network.promise;
    return checkedMinutes(reached, await reached.room(room).minutes());
  },
};
