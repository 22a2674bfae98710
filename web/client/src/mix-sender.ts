import { PacketScheduler, type PollFollower, type SchedulerEffect } from './core.ts';
import type { Relays } from './relays.ts';
import { Alarms } from './util.ts';

/** Only spans matter to a scheduler, so it gets a clock that nobody can set. */
const clock = (): number => Math.floor(performance.now());

/** A relay that has yet to answer this many packets is short of time, and gets no more until it does. */
const MAX_UNANSWERED = 2;

interface Owner {
  /** Its door signs the parts of a long ballot. */
  secret: string;
  /** Whether a current look at the list shows that the log still lacks the ballot. */
  isUnlisted(): boolean;
  /** Whether the deadline has passed, so that the relays will soon stop accepting. */
  isLate(): boolean;
  onSent(attempt: number): void;
}

/** Drives the core's scheduler: cover packets from the start, and a ballot in their place on request. */
export class MixSender {
  readonly #relays: Relays;
  readonly #follower: PollFollower;
  readonly #owner: Owner;
  readonly #scheduler: PacketScheduler;
  readonly #alarms = new Alarms(clock, () => this.#tick());
  readonly #unanswered = new Map<number, number>();
  #carried: Uint8Array | undefined;

  constructor(relays: Relays, follower: PollFollower, owner: Owner) {
    this.#relays = relays;
    this.#follower = follower;
    this.#owner = owner;
    this.#scheduler = new PacketScheduler(relays.view, clock());
    this.#apply(this.#scheduler.prepare(clock(), follower, owner.secret));
    this.#tick();
  }

  /** Sends and resends the ballot until called with another, or without one. */
  carry(ballot: Uint8Array | undefined): void {
    if (ballot === this.#carried) return;
    this.#carried = ballot;
    this.#apply(this.#scheduler.carry(clock(), ballot));
  }

  stop(): void {
    this.#alarms.clear();
    this.#scheduler.free();
  }

  #tick(): void {
    const routing = this.#scheduler.relays(clock(), this.#follower, Uint16Array.from(this.#relays.live()));
    if (this.#owner.isLate()) this.#apply(this.#scheduler.hurry(clock()));
    this.#apply([...routing, ...this.#scheduler.tick(clock(), this.#owner.isUnlisted())]);
  }

  /** What is dropped does not depend on what it carries. */
  async #send(relay: number, packet: Uint8Array): Promise<void> {
    const count = (change: number): unknown =>
      this.#unanswered.set(relay, (this.#unanswered.get(relay) ?? 0) + change);
    if (this.#unanswered.get(relay) === MAX_UNANSWERED) return;
    count(1);
    await this.#relays.post(relay, packet);
    count(-1);
  }

  #apply(effects: SchedulerEffect[]): void {
    for (const effect of effects) {
      if (effect.type === 'send') void this.#send(effect.to, effect.request);
      else if (effect.type === 'wake') this.#alarms.set(effect.at);
      else queueMicrotask(() => this.#owner.onSent(effect.attempt));
    }
  }
}
