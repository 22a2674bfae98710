import { publicKey, type SeatEffect, type StoredRecord } from '../core.ts';
import { Database, type Table } from '../database.ts';
import { OstrakaError } from '../errors.ts';
import { toHex } from '../util.ts';

export type JournalChange = Extract<SeatEffect, { type: 'put' | 'clear' }>;

/** What one member's device has stored in one meeting: its keys, what it has said, and its ballot. */
export interface Journal {
  records: StoredRecord[];
  /** Atomic, and durable when it resolves. Throws `displaced` once the journal has been opened again. */
  write(changes: JournalChange[]): Promise<void>;
  close(): void;
}

/**
 * The last to open a journal owns it. The others can write nothing more and so send nothing new, which is
 * why a member with two tabs never signs twice.
 */
export interface SeatStore {
  open(name: string, onDisplaced: () => void): Promise<Journal>;
}

export const journalName = (network: string, room: string, secret: string): string =>
  `${room}/${publicKey(network, secret)}`;

export function displaced(): OstrakaError {
  return new OstrakaError('displaced', 'this meeting has been opened in another tab');
}

/** Forgets when the program ends, and the member then has no seat until the room is seated again. */
export function memorySeatStore(): SeatStore {
  const journals = new Map<string, { records: Map<string, StoredRecord>; displace: () => void }>();
  return {
    async open(name, onDisplaced) {
      const earlier = journals.get(name);
      const journal = { records: earlier?.records ?? new Map<string, StoredRecord>(), displace: onDisplaced };
      journals.set(name, journal);
      earlier?.displace();
      return {
        records: [...journal.records.values()],
        async write(changes) {
          if (journals.get(name) !== journal) throw displaced();
          for (const change of changes) applyTo(journal.records, change);
        },
        close() {
          journal.displace = () => undefined;
        },
      };
    },
  };
}

function applyTo(records: Map<string, StoredRecord>, change: JournalChange): void {
  if (change.type === 'put') {
    records.set(toHex(change.key), { key: change.key, value: change.value });
  } else {
    const [from, to] = [toHex(change.from), toHex(change.to)];
    for (const key of records.keys()) if (from <= key && key < to) records.delete(key);
  }
}

const DATABASE = 'ostraka-seats';
/** `records` are by journal and key in hex. `openings` says how often each journal has been opened. */
const database = new Database(DATABASE, 1, ['records', 'openings']);

async function store(records: Table, name: string, change: JournalChange): Promise<void> {
  if (change.type === 'put')
    await records.put({ key: change.key, value: change.value }, [name, toHex(change.key)]);
  else
    await records.delete(
      IDBKeyRange.bound([name, toHex(change.from)], [name, toHex(change.to)], false, true),
    );
}

/** IndexedDB, shared by all tabs of one origin. A Web Lock tells the earlier tab that it is displaced. */
export function browserSeatStore(): SeatStore {
  return {
    async open(name, onDisplaced) {
      if (!navigator.locks) throw new OstrakaError('no-storage', 'a meeting needs a page served over HTTPS');
      const [turn, records] = await database.transact('readwrite', async (tables) => {
        const turn: number = ((await tables.openings.get(name)) ?? 0) + 1;
        await tables.openings.put(turn, name);
        const all = IDBKeyRange.bound([name], [name, []]);
        const records: StoredRecord[] = await tables.records.getAll(all);
        return [turn, records] as const;
      });
      const held = Promise.withResolvers<void>();
      navigator.locks.request(`${DATABASE}/${name}`, { steal: true }, () => held.promise).catch(onDisplaced);
      return {
        records,
        write: (changes) =>
          database.transact('readwrite', async (tables) => {
            const latest = await tables.openings.get(name);
            if (latest === undefined) throw new OstrakaError('damaged', 'the browser has cleared this seat');
            if (latest !== turn) throw displaced();
            await Promise.all(changes.map((change) => store(tables.records, name, change)));
          }),
        close: () => held.resolve(),
      };
    },
  };
}
