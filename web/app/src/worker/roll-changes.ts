/** Changes the list of an open poll or a register, and sees each change through. */
import {
  type Changeable,
  isChanging,
  isUnsettled,
  type Network,
  type Organiser,
  type Person,
  publicKeyAt,
  type RollChange,
  revisionOf,
} from 'ostraka';
import { sleep } from 'ostraka/transport';
import { refusal } from '../failure.ts';
import type { Issued, Owner } from '../storage/organiser.ts';
import { changedElsewhere, type RollCache, saveChanged } from '../storage/rolls.ts';
import { acceptedMembers, type MemberSource } from './members.ts';

/** As typed. `at` counts from 0, and `id` is the public key that the page showed there. */
export type TypedChange =
  | { type: 'add'; source: Exclude<MemberSource, number> }
  | { type: 'correct' | 'replace'; at: number; id: string; person: Person }
  | { type: 'remove'; at: number; id: string };

export class RollChanges {
  readonly #network: Network;
  readonly #organiser: Organiser;
  readonly #owner: Owner;
  readonly #rolls: RollCache;

  constructor(network: Network, organiser: Organiser, owner: Owner, rolls: RollCache) {
    this.#network = network;
    this.#organiser = organiser;
    this.#owner = owner;
    this.#rolls = rolls;
  }

  /** Only on the list that the organiser saw, since places shift. Once begun, it outlasts any outage. */
  async make({ id, revision = 0 }: Issued, typed: TypedChange): Promise<void> {
    const change = await checked(typed);
    await navigator.locks.request(lockOf(id), { ifAvailable: true }, async (lock) => {
      if (!lock) throw refusal('invalid-input', 'another change is under way; wait until it is finished');
      const roll = await this.#load(id);
      const hasMoved = (): boolean => typed.type !== 'add' && publicKeyAt(roll, typed.at) !== typed.id;
      if (revisionOf(roll) !== revision || hasMoved()) throw changedElsewhere();
      try {
        await this.#organiser.change(roll, change, (next) => saveChanged(this.#owner, next));
      } catch (error) {
        if (!isUnsettled(error) || !isChanging(await this.#load(id))) throw error;
        await this.#finish(id);
      }
    });
  }

  /** Finishes a change that was begun, or waits for the tab that is doing so. */
  async resume(id: string): Promise<void> {
    await navigator.locks.request(lockOf(id), () => this.#finish(id));
  }

  async #finish(id: string): Promise<void> {
    for (;;) {
      try {
        await this.#organiser.resume(await this.#load(id), (next) => saveChanged(this.#owner, next));
        return;
      } catch (error) {
        if (!isUnsettled(error)) throw error;
      }
      await sleep(this.#network.period);
    }
  }

  async #load(id: string): Promise<Changeable> {
    return (await this.#rolls.load(id)) as Changeable;
  }
}

const lockOf = (id: string): string => `ostraka-roll/${id}`;

async function checked(typed: TypedChange): Promise<RollChange> {
  if (typed.type === 'remove') return typed;
  if (typed.type !== 'add')
    return { ...typed, person: (await import('ostraka/members')).checkPerson(typed.person) };
  const people = await acceptedMembers(typed.source);
  if (people.length === 0) throw refusal('invalid-input', 'there is nobody in this list');
  return { type: 'add', people };
}
