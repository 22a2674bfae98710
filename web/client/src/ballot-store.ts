import { messageOf, OstrakaError } from './errors.ts';

/**
 * Keeps each signed ballot, so that a voter resends the same bytes and never signs twice.
 * It also keeps the keys that this device enrols. Whoever can read it can vote with those.
 */
export interface BallotStore {
  get(key: string): Promise<Uint8Array | undefined>;
  /** Must be durable when it resolves. */
  put(key: string, ballot: Uint8Array): Promise<void>;
  /** Runs the task while nobody else who shares the store runs one for this key. */
  lock<T>(key: string, task: () => Promise<T>): Promise<T>;
}

/** Forgets when the program ends. A program that may restart mid-vote needs a durable store. */
export function memoryStore(): BallotStore {
  const ballots = new Map<string, Uint8Array>();
  const turns = new Map<string, Promise<unknown>>();
  return {
    get: async (key) => ballots.get(key),
    put: async (key, ballot) => void ballots.set(key, ballot),
    lock(key, task) {
      const turn = (turns.get(key) ?? Promise.resolve()).then(task, task);
      turns.set(key, turn);
      return turn;
    },
  };
}

const DATABASE = 'ostraka-ballots';
const TABLE = 'ballots';

/** IndexedDB under a Web Lock, shared by all tabs of one origin. */
export function browserStore(): BallotStore {
  return {
    get: (key) => transact('readonly', (table) => table.get(key)),
    put: async (key, ballot) => void (await transact('readwrite', (table) => table.put(ballot, key))),
    async lock(key, task) {
      if (!navigator.locks) throw new OstrakaError('no-storage', 'voting needs a page served over HTTPS');
      return await navigator.locks.request(`${DATABASE}/${key}`, task);
    },
  };
}

async function transact<T>(
  mode: IDBTransactionMode,
  act: (table: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  let database: IDBDatabase | undefined;
  try {
    database = await new Promise<IDBDatabase>((resolve, reject) => {
      const opening = indexedDB.open(DATABASE, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
      opening.onsuccess = () => resolve(opening.result);
      opening.onerror = () => reject(opening.error);
    });
    const transaction = database.transaction(TABLE, mode, { durability: 'strict' });
    const request = act(transaction.objectStore(TABLE));
    return await new Promise<T>((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (cause) {
    throw new OstrakaError('no-storage', `this browser cannot store a ballot: ${messageOf(cause)}`, {
      cause,
    });
  } finally {
    database?.close();
  }
}
