/**
 * What an organiser's browser keeps. Keys are `[network, organiser]`, then the id of what they hold.
 * Every record has a version, and one of another version is left alone.
 */
import type { KeptDraw, KeptVote, PollRefusal, PollStatus, Roll } from 'ostraka';
import type { Failure } from '../failure.ts';
import { type Draft, newDraftId, withAllSettings } from '../organiser/draft.ts';
import type { GivenOrder } from '../organiser/order.ts';
import type { Language } from '../words/language.ts';
import { type Table, type Tables, transact } from './database.ts';

const VERSION = 1;

export interface Owner {
  network: string;
  /** The public key. */
  organiser: string;
}

/** Leads from the home page back to an organiser's polls. The fragment holds the organiser's secret. */
export interface OrganiserLinkRecord extends Owner {
  fragment: string;
}

/** A poll, a register or a meeting that this browser made. */
export interface Issued extends Omit<KeptVote, 'roll'> {
  /** Whether its {@link Roll} is still kept. */
  hasLinks: boolean;
  isBackedUp?: boolean;
  /** Whether it is a new register, which is not used until a backup holds it. */
  awaitsCopy?: boolean;
  /** Whether no round is to follow, in a register for one election. */
  isFinished?: boolean;
  /** The `editedAt` of the draft that a poll was made from. */
  draft?: number;
  /** Of its roll, which each step of a change raises. */
  revision?: number;
  /** Whether a change to its roll has yet to be finished. */
  isChanging?: boolean;
  /** The polls that a register's changes did not reach, until the organiser has read that. */
  refusals?: PollRefusal[] | undefined;
  /** Of all on its roll, or 0 with equal votes. */
  weight?: number;
  /** How many changes to its roll wait for its officials. */
  asked?: number;
  /** The key whose change the organiser is taking back, until the log shows that. */
  withdrawn?: string | undefined;
  /** The changes that waited for its officials and were given up, until the organiser has read that. */
  dropped?: DroppedChange[] | undefined;
  /** A key that a register's officials must let go before its next poll opens, and the request for that. */
  leftOut?: { key: string; request?: string } | undefined;
  /** Whether the mailer makes the links of those who have an address. */
  isMailed?: boolean;
  /** Until this browser has had the mailer send its links, or announce a register's poll. */
  awaitsSend?: boolean;
  /** The last one given on its page, until its fate is known. */
  order?: GivenOrder | undefined;
  /** What the chair last chose for a motion. */
  motion?: { seconds: number; quorum: string; weightQuorum?: string };
  /** What the organiser last chose for its printed cards. */
  cardLanguage?: Language;
  /** How a poll ended. */
  end?: PollState;
}

export interface DroppedChange {
  name: string;
  failure: Failure | undefined;
}

export type PollState = Pick<PollStatus, 'stage' | 'opensAt' | 'closesAt'>;

export interface DrawRecord extends KeptDraw {
  /** Until the log has shown it. */
  isUnconfirmed?: boolean;
}

export const keyOf = ({ network, organiser }: Owner, ...poll: string[]): string[] => [
  network,
  organiser,
  ...poll,
];
// An array sorts after every string.
const allOf = (owner: Owner): IDBKeyRange => IDBKeyRange.bound(keyOf(owner), [...keyOf(owner), []]);

export async function put(table: Table, key: string[], record: object): Promise<void> {
  await table.put({ ...record, version: VERSION }, key);
}

async function getAll<T>(table: Table, keys?: string[] | IDBKeyRange): Promise<T[]> {
  const records: (T & { version: unknown })[] = await table.getAll(keys);
  return records.filter((record) => record.version === VERSION);
}

export async function get<T>(table: Table, key: string[]): Promise<T | undefined> {
  return (await getAll<T>(table, key))[0];
}

export function listOrganiserLinks(): Promise<OrganiserLinkRecord[]> {
  return transact('readonly', ({ desks }) => getAll<OrganiserLinkRecord>(desks));
}

export function saveOrganiserLink(link: OrganiserLinkRecord): Promise<void> {
  return transact('readwrite', ({ desks }) => put(desks, keyOf(link), link));
}

export function forgetOrganiser(owner: Owner): Promise<void> {
  return transact('readwrite', async (tables) => {
    for (const table of Object.values(tables)) await table.delete(allOf(owner));
  });
}

const draftKey = (owner: Owner, { id }: Draft): string[] => (id ? keyOf(owner, id) : keyOf(owner));

/** The last edited comes first. */
export async function listDrafts(owner: Owner): Promise<Draft[]> {
  const kept = await transact('readonly', ({ drafts }) => getAll<Draft>(drafts, allOf(owner)));
  return kept.map(withAllSettings).sort((a, b) => b.editedAt - a.editedAt);
}

/**
 * Replaces only the edit that this tab has `seen`. If another tab has saved since, the draft becomes one of its
 * own, so that both stay. Gives the id that it has now.
 */
export function saveDraft(owner: Owner, draft: Draft, seen = 0): Promise<Draft['id']> {
  return transact('readwrite', async ({ drafts }) => {
    const kept = await get<Draft>(drafts, draftKey(owner, draft));
    const saved = kept && kept.editedAt !== seen ? { ...draft, id: newDraftId() } : draft;
    await put(drafts, draftKey(owner, saved), saved);
    return saved.id;
  });
}

export function forgetDraft(owner: Owner, draft: Draft): Promise<void> {
  return transact('readwrite', ({ drafts }) => drafts.delete(draftKey(owner, draft)));
}

async function newestFirst<T extends { createdAt: number }>(table: keyof Tables, owner: Owner): Promise<T[]> {
  const records = await transact('readonly', (tables) => getAll<T>(tables[table], allOf(owner)));
  return records.sort((a, b) => b.createdAt - a.createdAt);
}

export const listIssued = (owner: Owner): Promise<Issued[]> => newestFirst('issued', owner);
export const listDraws = (owner: Owner): Promise<DrawRecord[]> => newestFirst('draws', owner);

export function loadIssued(owner: Owner, id: string): Promise<Issued | undefined> {
  return transact('readonly', ({ issued }) => get<Issued>(issued, keyOf(owner, id)));
}

export function loadRoll(owner: Owner, id: string): Promise<Roll | undefined> {
  return transact('readonly', ({ rolls }) => get<Roll>(rolls, keyOf(owner, id)));
}

export async function amend({ issued }: Tables, key: string[], changes: Partial<Issued>): Promise<void> {
  const record = await get<Issued>(issued, key);
  if (record) await put(issued, key, { ...record, ...changes });
}

export function amendIssued(owner: Owner, id: string, changes: Partial<Issued>): Promise<void> {
  return transact('readwrite', (tables) => amend(tables, keyOf(owner, id), changes));
}

/** Leaves a later order, which another tab may have given. */
export function forgetOrder(owner: Owner, id: string, { givenAt }: GivenOrder): Promise<void> {
  return transact('readwrite', async (tables) => {
    const kept = await get<Issued>(tables.issued, keyOf(owner, id));
    if (kept?.order?.givenAt === givenAt) await amend(tables, keyOf(owner, id), { order: undefined });
  });
}

/** A poll's draft has served its purpose only now, and only if it has not been edited since. */
export function markOpened(owner: Owner, id: string): Promise<void> {
  return transact('readwrite', async (tables) => {
    await amend(tables, keyOf(owner, id), { opened: true });
    const poll = await get<Issued>(tables.issued, keyOf(owner, id));
    for (const draft of await getAll<Draft>(tables.drafts, allOf(owner)))
      if (draft.editedAt === poll?.draft) await tables.drafts.delete(draftKey(owner, draft));
  });
}

/** A register's polls and meetings have its names too. */
export function forgetLinks(owner: Owner, id: string): Promise<void> {
  return transact('readwrite', async (tables) => {
    for (const kept of await getAll<Issued>(tables.issued, allOf(owner))) {
      if (kept.id !== id && kept.register !== id) continue;
      await tables.rolls.delete(keyOf(owner, kept.id));
      await amend(tables, keyOf(owner, kept.id), {
        hasLinks: false,
        ...(kept.meeting && { meeting: { ...kept.meeting, names: {} } }),
      });
    }
  });
}

export function forgetIssued(owner: Owner, id: string): Promise<void> {
  return transact('readwrite', async ({ issued, rolls }) => {
    for (const table of [issued, rolls]) await table.delete(keyOf(owner, id));
  });
}

export function saveDraw(owner: Owner, draw: DrawRecord): Promise<void> {
  return transact('readwrite', ({ draws }) => put(draws, keyOf(owner, draw.id), draw));
}

export function forgetDraw(owner: Owner, draw: string): Promise<void> {
  return transact('readwrite', ({ draws }) => draws.delete(keyOf(owner, draw)));
}
