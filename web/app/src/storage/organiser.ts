/**
 * What an organiser's browser keeps. Keys are `[network, organiser]`, then the id of a poll, draw or meeting.
 * Every record has a version, and one of another version is left alone.
 */
import type { KeptDraw, PollPlan, Roll, RoomPlan } from 'ostraka';
import type { Draft } from '../organiser/draft.ts';
import { answer, type Tables, transact } from './database.ts';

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

/** A poll or a meeting whose links this browser made. */
export interface Issued {
  id: string;
  title: string;
  voters: number;
  createdAt: number;
  /** Whether the log has shown it. */
  opened: boolean;
  /** Whether its {@link Roll} is still kept. */
  hasLinks: boolean;
  isBackedUp?: boolean;
}

export interface PollRecord extends Issued {
  /** The `editedAt` of the draft that it was made from. */
  draft: number;
}

export interface RoomRecord extends Issued {
  /** By number in the roll, if any were given. They outlast the links. */
  names: string[];
}

export type DrawRecord = KeptDraw;

export const keyOf = ({ network, organiser }: Owner, ...poll: string[]): string[] => [
  network,
  organiser,
  ...poll,
];
// An array sorts after every string.
const allOf = (owner: Owner): IDBKeyRange => IDBKeyRange.bound(keyOf(owner), [...keyOf(owner), []]);

export function put(table: IDBObjectStore, key: string[], record: object): void {
  table.put({ ...record, version: VERSION }, key);
}

async function getAll<T>(table: IDBObjectStore, keys?: string[] | IDBKeyRange): Promise<T[]> {
  const records: (T & { version: unknown })[] = await answer(table.getAll(keys));
  return records.filter((record) => record.version === VERSION);
}

export async function get<T>(table: IDBObjectStore, key: string[]): Promise<T | undefined> {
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

async function newestFirst<T extends { createdAt: number }>(table: keyof Tables, owner: Owner): Promise<T[]> {
  const records = await transact('readonly', (tables) => getAll<T>(tables[table], allOf(owner)));
  return records.sort((a, b) => b.createdAt - a.createdAt);
}

export const listPolls = (owner: Owner): Promise<PollRecord[]> => newestFirst('polls', owner);
export const listRooms = (owner: Owner): Promise<RoomRecord[]> => newestFirst('rooms', owner);
export const listDraws = (owner: Owner): Promise<DrawRecord[]> => newestFirst('draws', owner);

function saveIssued(table: 'polls' | 'rooms', owner: Owner, roll: Roll, own: object): Promise<void> {
  const { id, secrets } = roll.plan;
  const record = { id, voters: secrets.length, createdAt: Date.now(), opened: false, hasLinks: true, ...own };
  return transact('readwrite', (tables) => {
    put(tables.rolls, keyOf(owner, id), roll);
    put(tables[table], keyOf(owner, id), record);
  });
}

export function savePoll(owner: Owner, roll: Roll<PollPlan>, draft: number): Promise<void> {
  return saveIssued('polls', owner, roll, { title: roll.plan.form.title, draft });
}

export function saveRoom(owner: Owner, roll: Roll<RoomPlan>): Promise<void> {
  const { title, numbers } = roll.plan;
  const names = roll.names.map((_, number) => roll.names[numbers.indexOf(number)]);
  return saveIssued('rooms', owner, roll, { title, names });
}

export function loadRoom(owner: Owner, room: string): Promise<RoomRecord | undefined> {
  return transact('readonly', ({ rooms }) => get<RoomRecord>(rooms, keyOf(owner, room)));
}

export function loadRoll(owner: Owner, id: string): Promise<Roll | undefined> {
  return transact('readonly', ({ rolls }) => get<Roll>(rolls, keyOf(owner, id)));
}

export async function amend(
  { polls, rooms }: Tables,
  key: string[],
  changes: Partial<Issued>,
): Promise<void> {
  for (const table of [polls, rooms]) {
    const record = await get<Issued>(table, key);
    if (record) put(table, key, { ...record, ...changes });
  }
}

/** A poll's draft has served its purpose only now, and only if it has not been edited since. */
export function markOpened(owner: Owner, id: string): Promise<void> {
  return transact('readwrite', async (tables) => {
    await amend(tables, keyOf(owner, id), { opened: true });
    const poll = await get<PollRecord>(tables.polls, keyOf(owner, id));
    const draft = await get<Draft>(tables.drafts, keyOf(owner));
    if (poll && draft?.editedAt === poll.draft) tables.drafts.delete(keyOf(owner));
  });
}

export function forgetLinks(owner: Owner, id: string): Promise<void> {
  return transact('readwrite', (tables) => {
    tables.rolls.delete(keyOf(owner, id));
    return amend(tables, keyOf(owner, id), { hasLinks: false });
  });
}

export function forgetIssued(owner: Owner, id: string): Promise<void> {
  return transact('readwrite', ({ polls, rooms, rolls }) => {
    for (const table of [polls, rooms, rolls]) table.delete(keyOf(owner, id));
  });
}

export function saveDraw(owner: Owner, draw: DrawRecord): Promise<void> {
  return transact('readwrite', ({ draws }) => put(draws, keyOf(owner, draw.id), draw));
}

export function forgetDraw(owner: Owner, draw: string): Promise<void> {
  return transact('readwrite', ({ draws }) => void draws.delete(keyOf(owner, draw)));
}
