import { Database } from './database.ts';
import { OstrakaError } from './errors.ts';

/**
 * Keeps each signed ballot, so that a voter resends the same bytes and never signs twice.
 * It also keeps the secrets that change a vote, and the keys that this device enrols. Whoever can read it can vote with those.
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
const database = new Database(DATABASE, 1, ['ballots']);

/** IndexedDB under a Web Lock, shared by all tabs of one origin. */
export function browserStore(): BallotStore {
  return {
    get: (key) => database.transact('readonly', ({ ballots }) => ballots.get(key)),
    put: (key, ballot) =>
      database.transact('readwrite', async ({ ballots }) => void (await ballots.put(ballot, key))),
    async lock(key, task) {
      if (!navigator.locks) throw new OstrakaError('no-storage', 'voting needs a page served over HTTPS');
      return await navigator.locks.request(`${DATABASE}/${key}`, task);
    },
  };
}

/** Whether {@link browserStore} holds a ballot of any link in this poll. Which link's it is takes the ring to tell. */
export async function browserHasBallot(network: string, poll: string): Promise<boolean> {
  const anyTag = IDBKeyRange.bound(`${network}/${poll}/`, `${network}/${poll}/\uffff`);
  return (await database.transact('readonly', ({ ballots }) => ballots.count(anyTag))) > 0;
}
