import type { BallotStore } from './ballot-store.ts';
import {
  type Answer,
  type Maker,
  type PollFollower,
  type PollStatus,
  publicKey,
  type Standing,
} from './core.ts';
import { OstrakaError } from './errors.ts';
import { MixSender } from './mix-sender.ts';
import type { Poll } from './poll.ts';
import type { Relays } from './relays.ts';
import { type Signer, signerFor } from './signer.ts';
import { StoredBallots } from './stored-ballots.ts';
import { randomHex, tell } from './util.ts';

const MAX_RECASTS = 8;

/** A ballot's place in a list that the relays sealed and this device verified. */
export interface Receipt {
  network: string;
  poll: string;
  ring: number;
  /** From 0. */
  position: number;
  /** The receipt's code: the sealed ballot's digest. It finds the ballot in a record, and does not show the vote. */
  ballot: string;
  /** A block whose state holds the ballot. */
  height: number;
}

/**
 * - `outsider`: the key is not on the roll.
 * - `awaited`: the key replaces one that is not retired yet.
 * - `retired`: the link was replaced or removed, and no ballot of it counts.
 * - `unused`: no ballot here or in the log.
 * - `sending`: signed and stored, and not in the log yet. `attempts` is 0 until it first leaves.
 * - `recorded`: this device's ballot counts.
 * - `elsewhere`: a ballot that this device did not make counts.
 * - `missed`: the poll closed without this device's ballot.
 *
 * `traced` says that the log holds two different ballots of this key, which reveals the key. Only a poll of
 * version 1 traces.
 */
export type BallotState =
  | { type: 'outsider' | 'awaited' | 'retired' | 'unused' | 'missed' }
  | { type: 'sending'; attempts: number }
  | { type: 'recorded' | 'elsewhere'; receipt: Receipt; traced: boolean };

export type Retirement = NonNullable<ReturnType<PollFollower['retirementOf']>>;

export interface VoterState {
  poll: PollStatus;
  ballot: BallotState;
  /** Whether this voter signed the ballot, rather than finding it stored by another tab or an earlier visit. */
  signedHere: boolean;
  /** Who made this voter's key. */
  maker: Maker | undefined;
  /** This voter's, in a weighted poll. `poll.roll.weight.total` is that of all. */
  weight?: number | undefined;
  /** 0 unless this device can change the vote now. */
  recastsLeft: number;
  /** Whether the ballot that is `sending` is a change, and an earlier one counts meanwhile. */
  isRecasting: boolean;
  /** Whether the poll closed before the last change was logged. The receipt is then of an earlier ballot. */
  recastMissed: boolean;
  /** From the organiser's request on. The link votes until it has `retiredAt`. */
  retirement: Retirement | undefined;
  /** How many relays are connected. Sending needs three. */
  relays: number;
  /** Why the last look at the log failed, if it did. */
  trouble: Pick<OstrakaError, 'code' | 'message'> | undefined;
}

interface VoterSetup {
  relays: Relays;
  /** Follows the voter's ring. */
  poll: Poll;
  ring: number;
  secret: string;
  store: BallotStore;
}

/**
 * One voter in one poll. A stored ballot resumes by itself.
 *
 * It follows the list and sends cover packets until it is closed. Close it when the person leaves,
 * not when the receipt comes: a relay could match that moment to the ballot.
 */
export class Voter {
  readonly #setup: VoterSetup;
  readonly #publicKey: string;
  readonly #signer: Signer;
  readonly #listeners = new Set<(state: VoterState) => void>();
  readonly #closed = Promise.withResolvers<void>();
  readonly #onNetworkClosed = (): void => this.close();
  readonly #unwatch: () => void;
  /** From when the key is on the roll. */
  #seat:
    | { tag: string; maker: Maker | undefined; weight: number | undefined; stored: StoredBallots }
    | undefined;
  #sender: MixSender | undefined;
  #carried: Uint8Array | undefined;
  /** The digest of the ballot that counted when the store was last read. */
  #recalled: string | undefined;
  #attempts = 0;
  #state: VoterState;

  /** @internal */
  static async open(setup: VoterSetup): Promise<Voter> {
    const poll = await setup.poll.recent();
    const { follower } = setup.poll;
    if (follower.tag(setup.secret) && !follower.fitsDoor(setup.secret))
      throw new OstrakaError(
        'invalid-link',
        "this link differs from the poll's others in a way that could mark its ballot; ask for a new one",
      );
    const signer = await signerFor(follower, setup.secret, Boolean(poll.form.weighted));
    if (setup.relays.signal.aborted) signer.free();
    const voter = new Voter(setup, poll, signer);
    await voter.#recall();
    voter.#update();
    return voter;
  }

  private constructor(setup: VoterSetup, poll: PollStatus, signer: Signer) {
    const { relays, secret } = setup;
    const { follower } = setup.poll;
    relays.signal.throwIfAborted();
    this.#setup = setup;
    this.#publicKey = publicKey(relays.info.id, secret);
    this.#signer = signer;
    this.#state = {
      poll,
      ballot: { type: 'unused' },
      signedHere: false,
      maker: undefined,
      recastsLeft: 0,
      isRecasting: false,
      recastMissed: false,
      retirement: undefined,
      relays: 0,
      trouble: undefined,
    };
    this.#sender = new MixSender(relays, follower, {
      secret,
      isUnlisted: () => setup.poll.isCurrent() && this.#unlogged() !== undefined,
      isLate: () => this.#state.poll.stage === 'closing',
      onSent: (attempt) => {
        this.#attempts = attempt;
        this.#update();
      },
    });
    this.#unwatch = setup.poll.watch(async (_, error) => {
      // Also after casting, since a page that no longer paused for this would show that it has voted.
      if (this.#sender) this.#signer.refresh();
      await this.#recall();
      this.#update({ trouble: error && { code: error.code, message: error.message } });
    });
    relays.signal.addEventListener('abort', this.#onNetworkClosed);
  }

  get state(): VoterState {
    return this.#state;
  }

  /** Of all links that are valid now, the lightest first, for `exposureOf`. Empty with equal votes. No relay is asked. */
  weights(): number[] {
    return [...this.#setup.poll.follower.weights()];
  }

  /** Calls the listener now and after each look at the log, until the returned function is called. */
  subscribe(listener: (state: VoterState) => void): () => void {
    this.#listeners.add(listener);
    listener(this.#state);
    return () => this.#listeners.delete(listener);
  }

  /**
   * Signs the answers, stores the ballot and sends it until the log shows it.
   *
   * If a ballot is already stored, that one is sent and the answers are ignored. Of two devices that cast at once,
   * one gets `already-voted`; in a poll of version 1 that also reveals the voter.
   */
  async cast(answers: Answer[]): Promise<Receipt> {
    await this.#castFirst(answers);
    return this.#receipt();
  }

  /**
   * Replaces this device's vote, up to 8 times until the close; with none yet, it casts. It waits for the first
   * ballot to be logged. After `too-late` or `refused`, the earlier ballot counts.
   */
  async recast(answers: Answer[]): Promise<Receipt> {
    if (await this.#castFirst(answers)) return this.#receipt();
    if (this.#state.poll.version === 1)
      throw new OstrakaError('refused', 'a vote cannot be changed in a poll of version 1');
    if (!this.#state.isRecasting) await this.#receipt();
    const stored = await this.#stored();
    await stored.change(async () => {
      const device = await stored.device();
      await this.#nextLook();
      await stored.keep(this.#signer.recast(stored.latest ?? new Uint8Array(), answers, device));
      this.#update({ signedHere: true });
    });
    const receipt = await this.#receipt();
    if (!this.#state.recastMissed) return receipt;
    throw new OstrakaError(
      'too-late',
      'voting closed before the change was recorded, so the earlier vote counts',
    );
  }

  close(): void {
    this.#setup.relays.signal.removeEventListener('abort', this.#onNetworkClosed);
    this.#unwatch();
    if (!this.#sender) return;
    this.#signer.free();
    this.#sender.stop();
    this.#sender = undefined;
    this.#closed.resolve();
  }

  /** The first later state that passes the test. */
  #when(test: (state: VoterState) => boolean): Promise<VoterState> {
    return new Promise((resolve, reject) => {
      const listener = (state: VoterState): void => {
        if (!test(state)) return;
        this.#listeners.delete(listener);
        resolve(state);
      };
      this.#listeners.add(listener);
      void this.#closed.promise.then(() => reject(new OstrakaError('closed', 'the voter was closed')));
    });
  }

  /** Whether it signed, which it does only if no ballot is stored. */
  async #castFirst(answers: Answer[]): Promise<boolean> {
    const stored = await this.#stored();
    const hasSigned = await stored.change(async () => {
      if (stored.count > 0) return false;
      // Version 1 makes no use of it.
      const device = this.#state.poll.version === 1 ? randomHex(32) : await stored.device();
      await this.#nextLook();
      await stored.keep(this.#signer.sign(answers, device));
      this.#update({ signedHere: true });
      return true;
    });
    this.#update();
    return hasSigned;
  }

  /** A key may have been added since the last look. */
  async #stored(): Promise<StoredBallots> {
    if (!this.#seat) await this.#nextLook();
    if (this.#seat) return this.#seat.stored;
    if (this.#state.ballot.type === 'awaited')
      throw new OstrakaError('not-open-yet', 'this link votes once the one that it replaces is retired');
    throw new OstrakaError('outsider', "this link is not on the poll's list of voters");
  }

  /** An extra look would tell the relay when the voter cast, so the next regular one is awaited. */
  async #nextLook(): Promise<void> {
    const { trouble } = await this.#when(() => true);
    if (trouble) throw new OstrakaError(trouble.code, trouble.message);
    if (!this.#sender) throw new OstrakaError('closed', 'the voter was closed');
  }

  /** Of the ballot that counts, once nothing is left to send. */
  async #receipt(): Promise<Receipt> {
    const settled = (state: VoterState): boolean => state.ballot.type !== 'sending';
    const { ballot, poll } = settled(this.#state) ? this.#state : await this.#when(settled);
    if (poll.stage === 'cancelled') throw new OstrakaError('cancelled', 'the poll was cancelled');
    if (ballot.type === 'recorded') return ballot.receipt;
    if (ballot.type === 'retired')
      throw new OstrakaError('retired', 'this link was retired, so no ballot of it counts');
    throw ballot.type === 'elsewhere'
      ? new OstrakaError('already-voted', 'a vote from another device was recorded for this link first')
      : new OstrakaError('too-late', 'voting closed before the ballot was recorded');
  }

  /** Another tab may have cast. A broken store is reported by {@link cast}, where it matters. */
  async #recall(): Promise<void> {
    const { relays, poll, secret, store } = this.#setup;
    const tag = this.#seat ? undefined : poll.follower.tag(secret);
    if (tag) {
      const stored = new StoredBallots(store, `${relays.info.id}/${poll.id}/${tag}`);
      this.#seat = {
        tag,
        maker: poll.follower.makerOf(secret),
        weight: poll.follower.weightOf(secret),
        stored,
      };
    }
    const counting = this.#standing()?.last;
    try {
      await this.#seat?.stored.read();
      this.#recalled = counting;
    } catch {
      // The next look tries again.
    }
  }

  #standing(): Standing | undefined {
    return this.#seat && this.#setup.poll.follower.standing(this.#seat.tag);
  }

  /** The stored ballot that the log lacks, and would take. */
  #unlogged(): Uint8Array | undefined {
    const [standing, stored] = [this.#standing(), this.#seat?.stored];
    // A log that was put back from a backup may lack the first, and takes no recast before it.
    if (!standing || !stored) return stored?.first;
    const number = stored.numberOf(standing.last);
    return number !== undefined && number < stored.count - 1 ? stored.latest : undefined;
  }

  /** Whether the ballot that counts is one of this device's. A copy of its storage can recast too. */
  #isOurs({ first, last }: Standing, stored: StoredBallots): boolean {
    // Until the store has been read again, an unknown recast may be another tab's.
    return stored.numberOf(last === this.#recalled ? last : first) !== undefined;
  }

  #update(change: Partial<VoterState> = {}): void {
    if (!this.#sender) return;
    const { follower } = this.#setup.poll;
    const [poll, unlogged] = [follower.status(), this.#unlogged()];
    const retirement = follower.retirementOf(this.#publicKey);
    const isRetired = retirement?.retiredAt !== undefined;
    const isOver = ['counting', 'closed', 'cancelled'].includes(poll.stage);
    const carried = isOver || isRetired ? undefined : unlogged;
    if (carried !== this.#carried) [this.#carried, this.#attempts] = [carried, 0];
    this.#sender.carry(carried);

    const ballot: BallotState = isRetired ? { type: 'retired' } : this.#ballotState(poll);
    const isRecasting = carried !== undefined && this.#standing() !== undefined;
    const canRecast =
      poll.version > 1 && poll.stage === 'open' && (isRecasting || ballot.type === 'recorded');
    this.#state = {
      ...this.#state,
      ...change,
      poll,
      ballot,
      maker: this.#seat?.maker,
      weight: this.#seat?.weight,
      recastsLeft: canRecast && this.#seat ? 1 + MAX_RECASTS - this.#seat.stored.count : 0,
      isRecasting,
      recastMissed: ballot.type === 'recorded' && unlogged !== undefined,
      retirement,
      relays: this.#setup.relays.live().length,
    };
    tell(this.#listeners, this.#state);
  }

  #ballotState(poll: PollStatus): BallotState {
    if (!this.#seat)
      return { type: this.#setup.poll.follower.isAwaited(this.#publicKey) ? 'awaited' : 'outsider' };
    if (this.#carried) return { type: 'sending', attempts: this.#attempts };
    const [standing, { stored }] = [this.#standing(), this.#seat];
    if (!standing) return { type: stored.count > 0 ? 'missed' : 'unused' };
    const { relays, ring } = this.#setup;
    const { lastPosition: position, last, second } = standing;
    const known = this.#state.ballot;
    const receipt =
      'receipt' in known && known.receipt.ballot === last
        ? known.receipt
        : { network: relays.info.id, poll: poll.id, ring, position, ballot: last, height: poll.height };
    return {
      type: this.#isOurs(standing, stored) ? 'recorded' : 'elsewhere',
      receipt,
      traced: second !== undefined,
    };
  }
}
