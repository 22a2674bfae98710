/** The organiser's IndexedDB database, shared by the page and the worker. */
import { failureOf, refusal } from '../failure.ts';

const DATABASE = 'ostraka-organiser';
const TABLES = ['desks', 'drafts', 'issued', 'rolls', 'draws'] as const;

export type Tables = Record<(typeof TABLES)[number], IDBObjectStore>;

let connection: Promise<IDBDatabase> | undefined;

function open(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 4);
    opening.onupgradeneeded = () => {
      const missing = TABLES.filter((table) => !opening.result.objectStoreNames.contains(table));
      for (const table of missing) opening.result.createObjectStore(table);
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const database = opening.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        connection = undefined;
      };
      resolve(database);
    };
  });
}

export function answer<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Runs `act` as one transaction, which is on disk when this resolves. Transactions keep their order. */
export async function transact<T>(
  mode: IDBTransactionMode,
  act: (tables: Tables) => T | Promise<T>,
): Promise<T> {
  try {
    connection ??= open();
    const transaction = (await connection).transaction(TABLES, mode, { durability: 'strict' });
    const tables = Object.fromEntries(TABLES.map((name) => [name, transaction.objectStore(name)])) as Tables;
    const outcome = act(tables);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return (await Promise.all([outcome, committed]))[0];
  } catch (cause) {
    connection = undefined;
    throw refusal('no-storage', failureOf(cause).message);
  }
}
