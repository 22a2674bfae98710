/** The sample polls that are open, and their simulated voters' ballots, kept across a restart. */

import { existsSync } from 'node:fs';
import { type BallotStore, memoryStore } from 'ostraka';
import { fromHex, toHex } from 'ostraka/transport';
import * as v from 'valibot';
import { readJson, VERSION_1, writeJson } from '../service/json.ts';

/** A key, and under version 2 the door secret after it. */
const SECRET = v.pipe(v.string(), v.regex(/^(?:[0-9a-f]{64}){1,2}$/));

interface Contents {
  version: 1;
  /** The simulated voters' secrets, by poll. */
  polls: Record<string, string[]>;
  /** In hex, by a key that holds the poll's id. */
  ballots: Record<string, string>;
}

export class SampleFile implements BallotStore {
  readonly lock = memoryStore().lock;
  readonly #path: string;
  readonly #contents: Contents;

  constructor(path: string) {
    this.#path = path;
    this.#contents = existsSync(path)
      ? readJson<Contents>(path, {
          version: VERSION_1,
          polls: v.pipe(v.record(v.string(), v.array(SECRET)), v.description('lists of secrets')),
          ballots: v.pipe(v.record(v.string(), v.string()), v.description('ballots in hex')),
        })
      : { version: 1, polls: {}, ballots: {} };
  }

  get polls(): [id: string, secrets: string[]][] {
    return Object.entries(this.#contents.polls);
  }

  add(poll: string, secrets: string[]): void {
    this.#contents.polls[poll] = secrets;
    writeJson(this.#path, this.#contents);
  }

  remove(poll: string): void {
    const { polls, ballots } = this.#contents;
    delete polls[poll];
    for (const key of Object.keys(ballots)) if (key.includes(poll)) delete ballots[key];
    writeJson(this.#path, this.#contents);
  }

  async get(key: string): Promise<Uint8Array | undefined> {
    const ballot = this.#contents.ballots[key];
    return ballot === undefined ? undefined : fromHex(ballot);
  }

  async put(key: string, ballot: Uint8Array): Promise<void> {
    this.#contents.ballots[key] = toHex(ballot);
    writeJson(this.#path, this.#contents);
  }
}
