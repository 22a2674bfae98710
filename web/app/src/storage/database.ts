/** The organiser's IndexedDB database, shared by the page and the worker. */
import { Database, type Tables as TablesOf } from 'ostraka/database';

export type { Table } from 'ostraka/database';

/** The names are stored, so they stay. `desks` holds organisers' links. */
const TABLES = ['desks', 'drafts', 'issued', 'rolls', 'draws'] as const;

export type Tables = TablesOf<(typeof TABLES)[number]>;

const database = new Database('ostraka-organiser', 4, TABLES);

export const transact = database.transact.bind(database);
