/** Between an organiser's tables and the contents of a backup. */
import type { KeptVote, OrganiserData } from 'ostraka';
import { transact } from './database.ts';
import {
  amend,
  get,
  type Issued,
  keyOf,
  listDraws,
  listIssued,
  loadRoll,
  type Owner,
  put,
} from './organiser.ts';

export async function gather(owner: Owner, link: string): Promise<OrganiserData> {
  const kept = async ({
    kind,
    id,
    title,
    voters,
    createdAt,
    opened,
    names,
    register,
  }: Issued): Promise<KeptVote> => {
    const roll = await loadRoll(owner, id);
    return {
      kind,
      id,
      title,
      voters,
      createdAt,
      opened,
      ...(names && { names }),
      ...(register && { register }),
      ...(roll && { roll }),
    };
  };
  return {
    link,
    votes: await Promise.all((await listIssued(owner)).map(kept)),
    draws: await listDraws(owner),
  };
}

export function markBackedUp(owner: Owner, ids: string[]): Promise<void> {
  return transact('readwrite', async (tables) => {
    for (const id of ids) await amend(tables, keyOf(owner, id), { isBackedUp: true });
  });
}

/** Adds what this browser lacks. Of a register's two lists of members, the one with more changes stays. */
export function merge(owner: Owner, { votes, draws }: OrganiserData): Promise<void> {
  return transact('readwrite', async (tables) => {
    for (const { roll, ...vote } of votes) {
      const key = keyOf(owner, vote.id);
      const known = await get<Issued>(tables.issued, key);
      const revision = roll && 'revision' in roll.plan ? roll.plan.revision : 0;
      if (known && (known.hasLinks || !roll) && revision <= (known.revision ?? 0)) continue;
      put(tables.issued, key, {
        ...vote,
        ...known,
        voters: vote.voters,
        revision,
        hasLinks: Boolean(roll),
        isBackedUp: true,
      });
      if (roll) put(tables.rolls, key, roll);
    }
    for (const draw of draws) put(tables.draws, keyOf(owner, draw.id), draw);
  });
}
