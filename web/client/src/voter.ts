import type { BallotStore } from './ballot-store.ts';
import { type Answer, BlankBallot, ballotDigest, type PollStatus } from './core.ts';
import { OstrakaError } from './errors.ts';
import { MixSender } from './mix-sender.ts';
import type { Poll } from './poll.ts';
import type { Relays } from './relays.ts';
import { tell } from './util.ts';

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
 * - `unused`: no ballot here or in the log.
 * - `sending`: signed and stored, and not in the log yet. `attempts` is 0 until it first leaves.
 * - `recorded`: this device's ballot counts.
 * - `elsewhere`: a ballot that this device did not make counts.
 * - `missed`: the poll closed without this device's ballot.
 *
 * `traced` says that the log holds two different ballots of this key, which reveals the key.
 */
export type BallotState =
  | { type: 'outsider' | 'unused' | 'missed' }
  | { type: 'sending'; attempts: number }
  | { type: 'recorded' | 'elsewhere'; receipt: Receipt; traced: boolean };

export interface VoterState {
  poll: PollStatus;
  ballot: BallotState;
  /** Whether this voter signed the ballot, rather than finding it stored by another tab or an earlier visit. */
  signedHere: boolean;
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
  readonly #tag: string | undefined;
  readonly #blank: BlankBallot;
  readonly #storeKey: string;
  readonly #listeners = new Set<(state: VoterState) => void>();
  readonly #closed = Promise.withResolvers<void>();
  readonly #onNetworkClosed = (): void => this.close();
  readonly #unwatch: () => void;
  #sender: MixSender | undefined;
  #ballot: Uint8Array | undefined;
  #attempts = 0;
  #state: VoterState;

  /** @internal */
  static async open(setup: VoterSetup): Promise<Voter> {
    const voter = new Voter(setup, await setup.poll.known());
    await voter.#recall();
    voter.#update();
    return voter;
  }

  private constructor(setup: VoterSetup, poll: PollStatus) {
    const { relays, secret } = setup;
    relays.signal.throwIfAborted();
    this.#setup = setup;
    this.#tag = setup.poll.follower.tag(secret);
    this.#blank = new BlankBallot(setup.poll.follower, secret);
    this.#storeKey = `${relays.info.id}/${poll.id}/${this.#tag}`;
    this.#state = { poll, ballot: { type: 'unused' }, signedHere: false, relays: 0, trouble: undefined };
    this.#sender = new MixSender(relays, setup.poll.follower, {
      isUnlisted: () =>
        setup.poll.isCurrent() && this.#tag !== undefined && !setup.poll.follower.standing(this.#tag),
      isLate: () => this.#state.poll.isBrief && this.#state.poll.stage === 'closing',
      onSent: (attempt) => {
        this.#attempts = attempt;
        this.#update();
      },
    });
    this.#unwatch = setup.poll.watch(async (_, error) => {
      await this.#recall();
      this.#update({ trouble: error && { code: error.code, message: error.message } });
    });
    relays.signal.addEventListener('abort', this.#onNetworkClosed);
  }

  get state(): VoterState {
    return this.#state;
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
   * If a ballot is already stored, that one is sent and the answers are ignored: signing twice,
   * even the same answers, would reveal the voter. Between devices only the log can prevent that, so
   * do not cast from two at once.
   */
  async cast(answers: Answer[]): Promise<Receipt> {
    const { poll, store } = this.#setup;
    await store.lock(this.#storeKey, async () => {
      this.#ballot ??= await store.get(this.#storeKey);
      if (this.#ballot) return;
      // An extra look would tell the relay when the voter cast, so the next regular one is awaited.
      const { trouble } = await this.#when(() => true);
      if (trouble) throw new OstrakaError(trouble.code, trouble.message);
      if (!this.#sender) throw new OstrakaError('closed', 'the voter was closed');
      const ballot = this.#blank.sign(poll.follower, answers);
      await store.put(this.#storeKey, ballot);
      this.#ballot = ballot;
      this.#update({ signedHere: true });
    });
    this.#update();

    const settled = (state: VoterState): boolean => state.ballot.type !== 'sending';
    const { ballot } = settled(this.#state) ? this.#state : await this.#when(settled);
    if (this.#state.poll.stage === 'cancelled') throw new OstrakaError('cancelled', 'the poll was cancelled');
    if (ballot.type === 'recorded') return ballot.receipt;
    throw ballot.type === 'elsewhere'
      ? new OstrakaError('already-voted', 'a vote from another device was recorded for this link first')
      : new OstrakaError('too-late', 'voting closed before the ballot was recorded');
  }

  close(): void {
    this.#setup.relays.signal.removeEventListener('abort', this.#onNetworkClosed);
    this.#unwatch();
    if (!this.#sender) return;
    this.#blank.free();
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

  /** Another tab may have cast. A broken store is reported by {@link cast}, where it matters. */
  async #recall(): Promise<void> {
    const stored = this.#ballot ?? (await this.#setup.store.get(this.#storeKey).catch(() => undefined));
    this.#ballot ??= stored;
  }

  #update(change: Partial<VoterState> = {}): void {
    if (!this.#sender) return;
    const poll = this.#setup.poll.follower.status();
    const ballot = this.#ballotState(poll);

    this.#sender.carry(ballot.type === 'sending' ? this.#ballot : undefined);
    this.#state = { ...this.#state, ...change, poll, ballot, relays: this.#setup.relays.live().length };
    tell(this.#listeners, this.#state);
  }

  #ballotState(poll: PollStatus): BallotState {
    if (!this.#tag) return { type: 'outsider' };
    const standing = this.#setup.poll.follower.standing(this.#tag);
    if (!standing) {
      if (!this.#ballot) return { type: 'unused' };
      return ['counting', 'closed', 'cancelled'].includes(poll.stage)
        ? { type: 'missed' }
        : { type: 'sending', attempts: this.#attempts };
    }
    const { relays, ring } = this.#setup;
    const { position, first, second } = standing;
    const known = this.#state.ballot;
    const receipt =
      'receipt' in known
        ? known.receipt
        : { network: relays.info.id, poll: poll.id, ring, position, ballot: first, height: poll.height };
    const ours = this.#ballot !== undefined && ballotDigest(this.#ballot) === first;
    return { type: ours ? 'recorded' : 'elsewhere', receipt, traced: second !== undefined };
  }
}
