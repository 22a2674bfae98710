/** Between an organiser's tables and the contents of a backup. */
import { descendsFrom, type KeptMeeting, type KeptVote, type OrganiserData } from 'ostraka';
import { refusal } from '../failure.ts';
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
import { factsOf } from './rolls.ts';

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
    isForRounds,
    runoffOf,
    convener,
    letter,
    weightFactor,
    meeting,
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
      ...(isForRounds && { isForRounds }),
      ...(runoffOf && { runoffOf }),
      ...(convener && { convener }),
      ...(letter && { letter }),
      ...(weightFactor && { weightFactor }),
      ...(meeting && { meeting }),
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
    for (const id of ids) await amend(tables, keyOf(owner, id), { isBackedUp: true, awaitsCopy: false });
  });
}

/** Adds what this browser lacks. Of two lists of one register or poll, the later stays. */
export async function merge(owner: Owner, { votes, draws }: OrganiserData): Promise<void> {
  for (const { id, title, roll: theirs } of votes) {
    if (!theirs) continue;
    const ours = await loadRoll(owner, id);
    // Taking either list could lose a member, or bring back a link that was replaced.
    if (ours && !descendsFrom(ours, theirs) && !descendsFrom(theirs, ours))
      throw refusal(
        'invalid-input',
        `the members of "${title}" were changed both here and in this backup. Go on with the list here, or restore the backup in another browser`,
        { type: 'diverged', title },
      );
  }
  return transact('readwrite', async (tables) => {
    for (const { roll, ...vote } of votes) {
      const key = keyOf(owner, vote.id);
      const known = await get<Issued>(tables.issued, key);
      const facts = roll && factsOf(roll);
      if (known?.meeting && vote.meeting)
        await amend(tables, key, { meeting: merged(known.meeting, vote.meeting) });
      if (known && (!facts || (known.hasLinks && facts.revision <= (known.revision ?? 0)))) continue;
      await put(tables.issued, key, {
        ...vote,
        ...known,
        voters: vote.voters,
        ...facts,
        hasLinks: Boolean(roll),
        isBackedUp: true,
      });
      if (roll) await put(tables.rolls, key, roll);
    }
    for (const draw of draws) await put(tables.draws, keyOf(owner, draw.id), draw);
  });
}

function merged(ours: KeptMeeting, theirs: KeptMeeting): KeptMeeting {
  const more = theirs.agenda.filter(({ title }) => ours.agenda.every((form) => form.title !== title));
  return { ...ours, agenda: [...ours.agenda, ...more], names: { ...theirs.names, ...ours.names } };
}
