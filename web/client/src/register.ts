import type { BallotStore } from './ballot-store.ts';
import { type EnrolledKey, Enrolling, type Link, publicKey, type RegisterStatus, Registrar } from './core.ts';
import { OstrakaError } from './errors.ts';
import { putOnLog } from './orders.ts';
import type { Relays } from './relays.ts';
import { fromHex, randomHex, toHex } from './util.ts';
import { Watched, type WatcherOf } from './watch.ts';

export type Invitation = Pick<Extract<Link, { role: 'invitation' }>, 'secret' | 'pass'>;

/** An organiser's standing membership on the log. Everything that it returns has been verified. */
export class Register {
  readonly id: string;
  readonly #relays: Relays;
  readonly #store: BallotStore;
  readonly #registrar: Registrar;
  readonly #watched: Watched<RegisterStatus>;
  #enrolments: Watched<EnrolledKey[]> | undefined;

  constructor(relays: Relays, id: string, store: BallotStore) {
    this.id = id;
    this.#relays = relays;
    this.#store = store;
    this.#registrar = new Registrar(id, false);
    this.#watched = this.#reading(this.#registrar, (registrar) => registrar.status());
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
    this.#enrolments ??= this.#reading(new Registrar(this.id, true), (registrar) => registrar.enrolments());
    return this.#enrolments.look();
  }

  /** The secret that this device has enrolled with the invitation. No relay is asked, so none learns who is here. */
  async keyFor(invitation: Invitation): Promise<string | undefined> {
    const secret = await this.#store.get(`enrolled/${this.#nameOf(invitation)}`);
    return secret && toHex(secret);
  }

  /**
   * Makes a key, stores it, and resolves with its secret when the log shows it enrolled. Calling it again with
   * the same store goes on with the same key. Throws `used` if the invitation has named another.
   */
  async enrol(invitation: Invitation): Promise<string> {
    const [store, relays, name] = [this.#store, this.#relays, this.#nameOf(invitation)];
    await this.status();
    const secret = await store.lock(name, async () => {
      const made = (await store.get(`enrolling/${name}`)) ?? fromHex(randomHex(32));
      await store.put(`enrolling/${name}`, made);
      return made;
    });
    const enrolling = new Enrolling(
      relays.view,
      this.#registrar,
      invitation.secret,
      invitation.pass,
      toHex(secret),
    );
    try {
      await putOnLog(relays, enrolling, async () => {
        enrolling.look();
        await relays.run(enrolling);
        return enrolling.isOurs() !== undefined;
      });
      if (!enrolling.isOurs()) throw new OstrakaError('used', 'this invitation was used on another device');
    } finally {
      enrolling.free();
    }
    await store.put(`enrolled/${name}`, secret);
    return toHex(secret);
  }

  #nameOf({ secret }: Invitation): string {
    return `${this.id}/${publicKey(this.#relays.info.id, secret)}`;
  }

  #reading<T>(registrar: Registrar, read: (registrar: Registrar) => T): Watched<T> {
    const look = async (): Promise<T> => {
      registrar.lookAgain();
      await this.#relays.run(registrar);
      return read(registrar);
    };
    return new Watched(look, this.#relays.info.period, this.#relays.signal);
  }
}
