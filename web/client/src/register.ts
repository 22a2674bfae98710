import type { BallotStore } from './ballot-store.ts';
import {
  type EnrolledKey,
  Enrolling,
  type Link,
  publicKey,
  RegisterFollower,
  type RegisterStatus,
} from './core.ts';
import { OstrakaError } from './errors.ts';
import { putOnLog } from './orders.ts';
import type { Relays } from './relays.ts';
import { doorIn, freshSecret, withDoor } from './secrets.ts';
import { fromHex, toHex } from './util.ts';
import { Watched, type WatcherOf } from './watch.ts';

export type Invitation = Pick<Extract<Link, { role: 'invitation' }>, 'secret' | 'pass'>;

type KeyState = 'enrolling' | 'enrolled' | 'adopted';

const used = (): OstrakaError => new OstrakaError('used', 'this invitation was used on another device');

/** An organiser's standing membership on the log. Everything that it returns has been verified. */
export class Register {
  readonly id: string;
  readonly #relays: Relays;
  readonly #store: BallotStore;
  readonly #follower: RegisterFollower;
  readonly #watched: Watched<RegisterStatus>;
  #enrolments: Watched<EnrolledKey[]> | undefined;

  constructor(relays: Relays, id: string, store: BallotStore) {
    this.id = id;
    this.#relays = relays;
    this.#store = store;
    this.#follower = new RegisterFollower(id, false);
    this.#watched = this.#reading(this.#follower, (follower) => follower.status());
  }

  /** Reads its current state, with the ids of its polls. */
  status(): Promise<RegisterStatus> {
    return this.#watched.look();
  }

  /** Looks once a period, until the returned function is called. */
  watch(watcher: WatcherOf<RegisterStatus>): () => void {
    return this.#watched.watch(watcher);
  }

  /** Every key that an invitation has named. */
  enrolments(): Promise<EnrolledKey[]> {
    this.#enrolments ??= this.#reading(new RegisterFollower(this.id, true), (follower) =>
      follower.enrolments(),
    );
    return this.#enrolments.look();
  }

  /** The secret that this device has enrolled with the invitation. No relay is asked, so none learns who is here. */
  keyFor(invitation: Invitation): Promise<string | undefined> {
    return this.#stored('enrolled', invitation);
  }

  /**
   * The secret that {@link enrol} will use, so that a copy can be saved first. It is made once and stored, and
   * the invitation stays unused. Throws `used` if the invitation has named another key.
   */
  async makeKey(invitation: Invitation): Promise<string> {
    const secret = await this.#candidate(invitation);
    if ((await this.#names(invitation, secret)) === false) throw used();
    return secret;
  }

  /**
   * Makes a key, stores it, and resolves with its secret when the log shows it enrolled. Calling it again with
   * the same store goes on with the same key. Throws `used` if the invitation has named another.
   */
  async enrol(invitation: Invitation): Promise<string> {
    const secret = await this.#candidate(invitation);
    await this.#enrolling(invitation, secret, async (enrolling, look) => {
      await putOnLog(this.#relays, enrolling, async () => (await look()) !== undefined);
      if (!enrolling.isOurs()) throw used();
    });
    await this.#keep('enrolled', invitation, secret);
    return secret;
  }

  /** Whether the invitation has enrolled this secret, which another device made. If so, it is stored. */
  async adopt(invitation: Invitation, secret: string): Promise<boolean> {
    if (!(await this.#names(invitation, secret))) return false;
    await this.#keep('adopted', invitation, withDoor(secret, doorIn(invitation.secret)));
    return true;
  }

  /** The secret that {@link adopt} has stored. No relay is asked. */
  adoptedKey(invitation: Invitation): Promise<string | undefined> {
    return this.#stored('adopted', invitation);
  }

  #candidate(invitation: Invitation): Promise<string> {
    return this.#store.lock(this.#nameOf(invitation), async () => {
      const secret = (await this.#stored('enrolling', invitation)) ?? freshSecret(doorIn(invitation.secret));
      await this.#keep('enrolling', invitation, secret);
      return secret;
    });
  }

  /** Whether the invitation names this key, or nothing while it is unused. */
  #names(invitation: Invitation, secret: string): Promise<boolean | undefined> {
    return this.#enrolling(invitation, secret, (_, look) => look());
  }

  async #enrolling<T>(
    { secret: guest, pass }: Invitation,
    secret: string,
    task: (enrolling: Enrolling, look: () => Promise<boolean | undefined>) => Promise<T>,
  ): Promise<T> {
    await this.status();
    const enrolling = new Enrolling(this.#relays.view, this.#follower, guest, pass, secret);
    try {
      return await task(enrolling, async () => {
        enrolling.look();
        await this.#relays.run(enrolling);
        return enrolling.isOurs();
      });
    } finally {
      enrolling.free();
    }
  }

  async #stored(state: KeyState, invitation: Invitation): Promise<string | undefined> {
    const secret = await this.#store.get(`${state}/${this.#nameOf(invitation)}`);
    return secret && toHex(secret);
  }

  #keep(state: KeyState, invitation: Invitation, secret: string): Promise<void> {
    return this.#store.put(`${state}/${this.#nameOf(invitation)}`, fromHex(secret));
  }

  #nameOf({ secret }: Invitation): string {
    return `${this.id}/${publicKey(this.#relays.info.id, secret)}`;
  }

  #reading<T>(follower: RegisterFollower, read: (follower: RegisterFollower) => T): Watched<T> {
    const look = async (): Promise<T> => {
      follower.lookAgain();
      await this.#relays.run(follower);
      return read(follower);
    };
    return new Watched(look, this.#relays.info.period, this.#relays.signal);
  }
}
