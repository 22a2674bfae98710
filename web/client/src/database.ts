/** The one way to IndexedDB. It needs no WASM, so it is also `ostraka/database`, for a page's main thread. */
import { type IDBPDatabase, type IDBPObjectStore, openDB } from 'idb';
import { messageOf, OstrakaError } from './errors.ts';
import { sleep } from './util.ts';

/** How a browser reports a connection that it has dropped. */
const DROPPED = ['InvalidStateError', 'UnknownError', 'AbortError'];
/** Before each further try. A browser that has just woken may refuse the first. */
const PAUSES_MILLIS = [0, 500];

export type Table = IDBPObjectStore<unknown, string[], string, 'readwrite'>;
export type Tables<Name extends string> = Record<Name, Table>;

/** Connects on first use, and again whenever the browser drops the connection, as iOS does in the background. */
export class Database<Name extends string> {
  readonly #name: string;
  readonly #version: number;
  readonly #tables: readonly Name[];
  #connection: Promise<IDBPDatabase> | undefined;

  /** Tables that an earlier version lacks are created. */
  constructor(name: string, version: number, tables: readonly Name[]) {
    this.#name = name;
    this.#version = version;
    this.#tables = tables;
  }

  /**
   * Runs `act` as one transaction, which is on disk when this resolves. If the connection is dropped, `act` runs
   * again on a new one. An `OstrakaError` that it throws undoes its writes; any other failure is `no-storage`.
   * `act` awaits its writes too, or their failure would be an unhandled rejection.
   */
  async transact<T>(mode: IDBTransactionMode, act: (tables: Tables<Name>) => T | Promise<T>): Promise<T> {
    for (let tries = 0; ; tries++) {
      this.#connection ??= this.#connect();
      const connection = this.#connection;
      try {
        return await this.#run(await connection, mode, act);
      } catch (cause) {
        if (cause instanceof OstrakaError) throw cause;
        this.#disconnect(connection);
        const pause = PAUSES_MILLIS[tries];
        if (pause === undefined || !(cause instanceof DOMException && DROPPED.includes(cause.name)))
          throw new OstrakaError('no-storage', `this browser's storage failed: ${messageOf(cause)}`, {
            cause,
          });
        if (pause > 0) await sleep(pause);
      }
    }
  }

  async #connect(): Promise<IDBPDatabase> {
    const database = await openDB(this.#name, this.#version, {
      upgrade: (old) => {
        for (const table of this.#tables)
          if (!old.objectStoreNames.contains(table)) old.createObjectStore(table);
      },
      blocking: (): void => database.close(),
    });
    return database;
  }

  #disconnect(connection: Promise<IDBPDatabase>): void {
    if (this.#connection === connection) this.#connection = undefined;
    connection.then((database) => database.close()).catch(() => undefined);
  }

  async #run<T>(
    database: IDBPDatabase,
    mode: IDBTransactionMode,
    act: (tables: Tables<Name>) => T | Promise<T>,
  ): Promise<T> {
    const transaction = database.transaction([...this.#tables], mode, { durability: 'strict' });
    const tables: object = Object.fromEntries(
      this.#tables.map((name) => [name, transaction.objectStore(name)]),
    );
    const acted = (async () => act(tables as Tables<Name>))();
    acted.catch(() => transaction.abort()).catch(() => undefined);
    return (await Promise.all([acted, transaction.done]))[0];
  }
}
