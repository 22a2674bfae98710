import {
  type Network,
  type PollResult,
  type PollStatus,
  type RegisterStatus,
  type VerifiedMinutes,
  verifyMinutes,
  verifyRecord,
} from 'ostraka';
import { network } from './connection.ts';

export interface Minuted {
  status: PollStatus;
  /** If it has been counted: its record, which has passed, and what that proves. */
  record?: Uint8Array<ArrayBuffer>;
  result?: PollResult;
}

async function minutesOf(
  network: Network,
  id: string,
  onProgress: (done: number, of: number) => void,
): Promise<Minuted[]> {
  const [{ polls }, items]: [RegisterStatus, Minuted[]] = [await network.register(id).status(), []];
  for (const poll of polls.map((each) => network.poll(each))) {
    onProgress(items.length, polls.length);
    const status = await poll.status();
    if (status.stage !== 'closed') {
      items.push({ status });
      continue;
    }
    const record = new Uint8Array(await (await poll.record()).arrayBuffer());
    const { result, close } = await verifyRecord(record, { network: network.id });
    close();
    items.push({ status, record, result });
  }
  return items;
}

export const minutesApi = {
  async registerMinutes(
    register: string,
    onProgress: (done: number, of: number) => void,
  ): Promise<Minuted[]> {
    return minutesOf(await network.promise, register, onProgress);
  },

  /** The meeting so far, and what that file proves. */
  async minutes(room: string): Promise<{ file: Blob; minutes: VerifiedMinutes }> {
    const reached = await network.promise;
    const file = await reached.room(room).minutes();
    return { file, minutes: await verifyMinutes(file, { network: reached.id }) };
  },
};
