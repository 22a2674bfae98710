/** All that the mailer keeps on disk. */
import { Database } from './database.ts';
import type { Identity } from './key.ts';
import { Queue } from './queue.ts';
import { Quotas } from './quotas.ts';
import { Scopes } from './scopes.ts';

export interface Store {
  db: Database;
  quotas: Quotas;
  scopes: Scopes;
  queue: Queue;
}

export function openStore(dir: string, { key, secret }: Identity): Store {
  const db = new Database(dir, key);
  const quotas = new Quotas(db, secret);
  return { db, quotas, scopes: new Scopes(db, quotas), queue: new Queue(db) };
}
