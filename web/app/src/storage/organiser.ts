/**
 * What an organiser's browser keeps. Keys are `[network, organiser]`, then a poll's or a draw's id.
 * Every record has a version, and one of another version is left alone.
 */
import type { PollPlan } from 'ostraka';
import type { Draft } from '../organiser/draft.ts';
import { answer, transact } from './database.ts';

const VERSION = 1;

export interface Owner {
  network: string;
  /** The public key. */
  organiser: string;
}

/** Leads from the home page back to an organiser's polls. The fragment holds the organiser's secret. */
export interface DeskRecord extends Owner {
  fragment: string;
}

export interface PollRecord {
  id: string;
  title: string;
  voters: number;
  createdAt: number;
  /** The `editedAt` of the draft that it was made from. */
  draft: number;
  /** Whether the log has shown it. */
  opened: boolean;
  /** Whether its {@link Roll} is still kept. */
  hasLinks: boolean;
}

/** The voters' secrets, and their names in the same order if any were given. */
export interface Roll {
  plan: PollPlan;
  names: string[];
}

export interface DrawRecord {
  id: string;
  title: string;
  entrants: number;
  createdAt: number;
  /** Of its link, with the names. */
  fragment: string;
}

const keyOf = ({ network, organiser }: Owner, ...poll: string[]): string[] => [network, organiser, ...poll];
// An array sorts after every string.
const allOf = (owner: Owner): IDBKeyRange => IDBKeyRange.bound(keyOf(owner), [...keyOf(owner), []]);

function put(table: IDBObjectStore, key: string[], record: object): void {
  table.put({ ...record, version: VERSION }, key);
}

async function getAll<T>(table: IDBObjectStore, keys?: string[] | IDBKeyRange): Promise<T[]> {
  const records: (T & { version: unknown })[] = await answer(table.getAll(keys));
  return records.filter((record) => record.version === VERSION);
}

async function get<T>(table: IDBObjectStore, key: string[]): Promise<T | undefined> {
  return (await getAll<T>(table, key))[0];
}

export function listDesks(): Promise<DeskRecord[]> {
  return transact('readonly', ({ desks }) => getAll<DeskRecord>(desks));
}

export function saveDesk(desk: DeskRecord): Promise<void> {
  return transact('readwrite', ({ desks }) => put(desks, keyOf(desk), desk));
}

export function forgetDesk(owner: Owner): Promise<void> {
  return transact('readwrite', (tables) => {
    for (const table of Object.values(tables)) table.delete(allOf(owner));
  });
}

export function loadDraft(owner: Owner): Promise<Draft | undefined> {
  return transact('readonly', ({ drafts }) => get<Draft>(drafts, keyOf(owner)));
}

export function saveDraft(owner: Owner, draft: Draft): Promise<void> {
  return transact('readwrite', ({ drafts }) => put(drafts, keyOf(owner), draft));
}

/** Newest first. */
export async function listPolls(owner: Owner): Promise<PollRecord[]> {
  const records = await transact('readonly', ({ polls }) => getAll<PollRecord>(polls, allOf(owner)));
  return records.sort((a, b) => b.createdAt - a.createdAt);
}

export function savePoll(owner: Owner, roll: Roll, draft: number): Promise<void> {
  const { id, form, secrets } = roll.plan;
  const record: PollRecord = {
    id,
    title: form.title,
    voters: secrets.length,
    createdAt: Date.now(),
    draft,
    opened: false,
    hasLinks: true,
  };
  return transact('readwrite', ({ polls, rolls }) => {
    put(rolls, keyOf(owner, id), roll);
    put(polls, keyOf(owner, id), record);
  });
}

export function loadRoll(owner: Owner, poll: string): Promise<Roll | undefined> {
  return transact('readonly', ({ rolls }) => get<Roll>(rolls, keyOf(owner, poll)));
}

/** The draft has served its purpose only now, and only if it has not been edited since. */
export function markOpened(owner: Owner, poll: string): Promise<void> {
  return transact('readwrite', async ({ polls, drafts }) => {
    const record = await get<PollRecord>(polls, keyOf(owner, poll));
    if (!record) return;
    put(polls, keyOf(owner, poll), { ...record, opened: true });
    if ((await get<Draft>(drafts, keyOf(owner)))?.editedAt === record.draft) drafts.delete(keyOf(owner));
  });
}

export function forgetLinks(owner: Owner, poll: string): Promise<void> {
  return transact('readwrite', async ({ polls, rolls }) => {
    rolls.delete(keyOf(owner, poll));
    const record = await get<PollRecord>(polls, keyOf(owner, poll));
    if (record) put(polls, keyOf(owner, poll), { ...record, hasLinks: false });
  });
}

export function forgetPoll(owner: Owner, poll: string): Promise<void> {
  return transact('readwrite', ({ polls, rolls }) => {
    for (const table of [polls, rolls]) table.delete(keyOf(owner, poll));
  });
}

/** Newest first. */
export async function listDraws(owner: Owner): Promise<DrawRecord[]> {
  const records = await transact('readonly', ({ draws }) => getAll<DrawRecord>(draws, allOf(owner)));
  return records.sort((a, b) => b.createdAt - a.createdAt);
}

export function saveDraw(owner: Owner, draw: DrawRecord): Promise<void> {
  return transact('readwrite', ({ draws }) => put(draws, keyOf(owner, draw.id), draw));
}

export function forgetDraw(owner: Owner, draw: string): Promise<void> {
  return transact('readwrite', ({ draws }) => void draws.delete(keyOf(owner, draw)));
}
