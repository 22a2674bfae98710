import type { BallotStore } from '../ballot-store.ts';
import { type Participation, publicKey } from '../core.ts';
import type { OstrakaError } from '../errors.ts';
import type { Relays } from '../relays.ts';
import { doorIn, withDoor } from '../secrets.ts';
import { fromHex, randomHex, toHex } from '../util.ts';
import type { Meeting } from './meeting.ts';

interface Parts {
  network: string;
  meeting: Meeting;
  secret: string;
  store: BallotStore;
  /** Runs the task on a connection of its own, so that the one which sends ballots has never shown the member's key. */
  apart(task: (relays: Relays) => Promise<void>): Promise<void>;
}

/** A member's device in a meeting. Nothing is logged until it checks in. */
export class Participant {
  readonly meeting: Meeting;
  readonly #parts: Parts;
  /** What its voting keys come from. */
  readonly #device: string;
  #last: { revision: number; state: Participation } | undefined;
  #acting: Promise<unknown> = Promise.resolve();
  #isAddingKeys = false;

  /** @internal Use `Network.participant`. */
  static async open(parts: Parts): Promise<Participant> {
    const { network, meeting, secret, store } = parts;
    const name = `meeting/${meeting.id}/${publicKey(network, secret)}`;
    const device = await store.lock(name, async () => {
      const kept = await store.get(name);
      const seed = kept ?? fromHex(randomHex(32));
      if (!kept) await store.put(name, seed);
      return toHex(seed);
    });
    await meeting.keepUp();
    return new Participant(parts, device);
  }

  private constructor(parts: Parts, device: string) {
    this.meeting = parts.meeting;
    this.#parts = parts;
    this.#device = device;
  }

  /** As of the meeting's last look. Each of its `votes` has the secret for `network.voter`. */
  get state(): Participation {
    const [{ follower }, { secret }] = [this.meeting, this.#parts];
    const revision = follower.revision();
    if (this.#last?.revision === revision) return this.#last.state;
    const own = follower.participation(secret, this.#device);
    const votes = own.votes.map((all) =>
      all.map((vote) => ({ ...vote, secret: withDoor(vote.secret, doorIn(secret)) })),
    );
    this.#last = { revision, state: { ...own, votes } };
    return this.#last.state;
  }

  /** Follows the meeting until the returned function is called, and meanwhile logs a key for each new proxy. */
  watch(watcher: (state: Participation, error: OstrakaError | undefined) => void): () => void {
    return this.meeting.watch((status, error) => {
      if (this.state.lacksKeys && status?.stage === 'open' && !error) void this.#addKeys();
      watcher(this.state, error);
    });
  }

  /** In place of any other device. It ends the member's own proxy. */
  checkIn(): Promise<void> {
    return this.#act(({ presence, lacksKeys }) =>
      presence === 'here' && !lacksKeys ? undefined : this.#arrival(),
    );
  }

  leave(): Promise<void> {
    return this.#act(({ presence }) =>
      presence === 'absent' ? undefined : this.meeting.follower.leave(this.#parts.secret, this.#device),
    );
  }

  /** Tells the chair whether this device reaches too few of the room's others for a count. */
  report(room: string, isShort: boolean): Promise<void> {
    return this.#act(() => this.meeting.follower.report(this.#parts.secret, this.#device, room, isShort));
  }

  #arrival(): string {
    return this.meeting.follower.arrive(this.#parts.secret, this.#device);
  }

  /** After a failure, the next look tries again. */
  async #addKeys(): Promise<void> {
    if (this.#isAddingKeys) return;
    this.#isAddingKeys = true;
    await this.#act(({ lacksKeys }) => (lacksKeys ? this.#arrival() : undefined)).catch(() => undefined);
    this.#isAddingKeys = false;
  }

  /** One at a time, since each takes the member's next turn. */
  #act(sign: (state: Participation) => string | undefined): Promise<void> {
    const { meeting, apart } = this.#parts;
    const acting = this.#acting.then(async () => {
      await meeting.keepUp();
      const act = sign(this.state);
      if (act) await apart((relays) => meeting.post(act, relays, () => meeting.keepUp()));
    });
    this.#acting = acting.catch(() => undefined);
    return acting;
  }
}
