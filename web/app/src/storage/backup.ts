/** Between an organiser's tables and the contents of a backup. */
import type { KeptVote, OrganiserData } from 'ostraka';
import { transact } from './database.ts';
import {
  amend,
  get,
  type Issued,
  keyOf,
  listDraws,
  listPolls,
  listRooms,
  loadRoll,
  type Owner,
  put,
} from './organiser.ts';

export async function gather(owner: Owner, link: string): Promise<OrganiserData> {
  const kept = async (kind: KeptVote['kind'], record: Issued & { names?: string[] }): Promise<KeptVote> => {
    const [{ id, title, voters, createdAt, opened, names }, roll] = [
      record,
      await loadRoll(owner, record.id),
    ];
    return { kind, id, title, voters, createdAt, opened, ...(names && { names }), ...(roll && { roll }) };
  };
  const polls = (await listPolls(owner)).map((record) => kept('poll', record));
  const rooms = (await listRooms(owner)).map((record) => kept('meeting', record));
  return { link, votes: await Promise.all([...polls, ...rooms]), draws: await listDraws(owner) };
}

export function markBackedUp(owner: Owner, ids: string[]): Promise<void> {
  return transact('readwrite', async (tables) => {
    for (const id of ids) await amend(tables, keyOf(owner, id), { isBackedUp: true });
  });
}

/** Adds what this browser lacks, and removes nothing. */
export function merge(owner: Owner, { votes, draws }: OrganiserData): Promise<void> {
  return transact('readwrite', async (tables) => {
    for (const { kind, roll, names = [], ...vote } of votes) {
      const [table, key] = [kind === 'poll' ? tables.polls : tables.rooms, keyOf(owner, vote.id)];
      const known = await get<Issued>(table, key);
      if (known && (known.hasLinks || !roll)) continue;
      const own = kind === 'poll' ? { draft: -1 } : { names };
      put(table, key, { ...vote, ...own, ...known, hasLinks: Boolean(roll), isBackedUp: true });
      if (roll) put(tables.rolls, key, roll);
    }
    for (const draw of draws) put(tables.draws, keyOf(owner, draw.id), draw);
  });
}
