/** What an organiser's browser keeps of a meeting, beside its register. */
import type { KeptMeeting } from 'ostraka';
import { transact } from './database.ts';
import { amend, get, type Issued, keyOf, loadIssued, type Owner, put } from './organiser.ts';

export function saveMeeting(
  owner: Owner,
  meeting: KeptMeeting,
  voters: number,
  opened: boolean,
): Promise<void> {
  const { id, title, register } = meeting.plan;
  const kept: Issued = {
    kind: 'meeting',
    id,
    title,
    register,
    voters,
    opened,
    meeting,
    createdAt: Date.now(),
    hasLinks: false,
  };
  return transact('readwrite', ({ issued }) => put(issued, keyOf(owner, id), kept));
}

export async function loadMeeting(owner: Owner, id: string): Promise<KeptMeeting | undefined> {
  return (await loadIssued(owner, id))?.meeting;
}

/** In one transaction, since the page and its worker both write. */
export function amendMeeting(
  owner: Owner,
  id: string,
  change: (kept: KeptMeeting) => Partial<KeptMeeting>,
): Promise<void> {
  return transact('readwrite', async (tables) => {
    const { meeting } = (await get<Issued>(tables.issued, keyOf(owner, id))) ?? {};
    if (meeting) await amend(tables, keyOf(owner, id), { meeting: { ...meeting, ...change(meeting) } });
  });
}
