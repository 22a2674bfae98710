import { type Answer, type RoomStatus, type SeatEffect, SeatMachine, type SeatStatus } from '../core.ts';
import { messageOf, OstrakaError } from '../errors.ts';
import type { LinkKind, Mesh, OpenMesh } from '../mesh/types.ts';
import type { Relays } from '../relays.ts';
import { Alarms, soon, tell } from '../util.ts';
import { Outbox } from './outbox.ts';
import type { Room } from './room.ts';
import { displaced, type Journal, type JournalChange, journalName, type SeatStore } from './seat-store.ts';

/** Listeners hear of changes at most this often. */
const NEWS_MILLIS = 100;
/** How long jobs may run before messages have a turn. */
const WORK_MILLIS = 25;
const CLOCK_LOOKS = 9;

export interface AttendeeState extends SeatStatus {
  room: RoomStatus;
  /** To each other seat, while this device is seated. `kind` is absent while there is no connection. */
  links: { member: number; kind?: LinkKind }[];
  /** Why the last look at the log failed. Looking goes on. */
  offline?: OstrakaError;
  /** Why this attendee has stopped for good: `displaced`, `no-storage` or `damaged`. */
  stopped?: OstrakaError;
}

interface Parts {
  relays: Relays;
  room: Room;
  secret: string;
  openMesh: OpenMesh;
  store: SeatStore;
}

/** One seating's connections. */
interface SeatingLinks {
  id: string;
  others: Map<number, { member: number; kind?: LinkKind }>;
  mesh: Promise<Mesh | undefined>;
}

/**
 * A member in a meeting. It checks in, takes its seat and does its part in every item until it is closed.
 * At a motion's close it casts what was chosen, or a blank ballot.
 */
export class Attendee {
  readonly room: Room;
  readonly #relays: Relays;
  readonly #openMesh: OpenMesh;
  readonly #machine: SeatMachine;
  readonly #outbox: Outbox;
  readonly #listeners = new Set<(state: AttendeeState) => void>();
  readonly #ended = new AbortController();
  readonly #alarms = new Alarms(
    () => this.room.now(),
    () => this.#step((now) => this.#machine.tick(now)),
  );
  #status: RoomStatus;
  #offline: OstrakaError | undefined;
  #seating: SeatingLinks | undefined;
  #leaving: Promise<unknown> = Promise.resolve();
  #last: AttendeeState;
  #told: { room: RoomStatus; own: string } | undefined;
  #news: ReturnType<typeof setTimeout> | undefined;
  #isWorking = false;

  /** @internal Use `Network.attend`. */
  static async open(parts: Parts): Promise<Attendee> {
    const { relays, room, secret, store } = parts;
    let status = await room.status();
    // Each look asks another relay. The device's clock is corrected once enough have told theirs.
    for (let looks = 1; looks < Math.min(relays.info.relays.length, CLOCK_LOOKS); looks++)
      status = await room.status().catch(() => status);
    const lost = Promise.withResolvers<void>();
    const journal = await store.open(journalName(relays.info.id, room.id, secret), lost.resolve);
    try {
      relays.signal.throwIfAborted();
      const attendee = new Attendee(parts, status, journal);
      void lost.promise.then(() => attendee.#stop(displaced()));
      return attendee;
    } catch (error) {
      journal.close();
      throw error;
    }
  }

  private constructor({ relays, room, secret, openMesh }: Parts, status: RoomStatus, journal: Journal) {
    this.room = room;
    this.#relays = relays;
    this.#openMesh = openMesh;
    this.#status = status;
    this.#machine = new SeatMachine(room.follower, secret, journal.records.splice(0));
    this.#outbox = new Outbox(
      journal,
      () => this.#collect(),
      (error) => this.#stop(error),
    );
    this.#last = this.state;
    const unwatch = room.watch((seen, error) => {
      [this.#status, this.#offline] = [seen ?? this.#status, error];
      this.#see();
    });
    relays.signal.addEventListener('abort', () => void this.close(), { signal: this.#ended.signal });
    this.#ended.signal.addEventListener('abort', () => {
      unwatch();
      journal.close();
    });
    this.#see();
  }

  get state(): AttendeeState {
    if (this.#ended.signal.aborted) return this.#last;
    this.#last = {
      ...this.#machine.status(this.room.now(), this.room.follower),
      room: this.#status,
      links: [...(this.#seating?.others.values() ?? [])],
      ...(this.#offline && { offline: this.#offline }),
    };
    return this.#last;
  }

  /** Tells the listener the state, now and at each change, until the returned function is called. */
  subscribe(listener: (state: AttendeeState) => void): () => void {
    this.#listeners.add(listener);
    tell([listener], this.state);
    return () => void this.#listeners.delete(listener);
  }

  /** Resolves when the choice is stored. It can be changed until the close; after that, throws `too-late`. */
  choose(item: number, answers: Answer[]): Promise<void> {
    return this.#store((now) => this.#machine.choose(now, item, answers));
  }

  /**
   * Makes the choice final, and resolves when its ballot is stored. Once that `isDeposited`, it counts even if this
   * device sleeps through the close.
   */
  confirm(item: number): Promise<void> {
    return this.#store((now) => this.#machine.confirm(now, item));
  }

  /** A refusal of the input is thrown, and does not stop the attendee. */
  async #store(input: (now: number) => SeatEffect[]): Promise<void> {
    const { signal } = this.#ended;
    this.#see();
    signal.throwIfAborted();
    const effects = input(this.room.now());
    this.#step(() => effects);
    const stored = Promise.withResolvers<void>();
    const fail = (): void => stored.reject(signal.reason);
    signal.throwIfAborted();
    signal.addEventListener('abort', fail);
    this.#outbox.push([], [stored.resolve]);
    await stored.promise.finally(() => signal.removeEventListener('abort', fail));
  }

  /** Checks in from this device instead of the one that has, if `canTakeOver`. */
  takeOver(): void {
    this.#step((now) => this.#machine.takeOver(now));
  }

  /** Leaves the meeting. Attending again with the same store resumes. */
  async close(): Promise<void> {
    this.#end(new OstrakaError('closed', 'the attendee was closed'));
    await this.#leaving;
  }

  #end(reason: OstrakaError): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort(reason);
    this.#alarms.clear();
    clearTimeout(this.#news);
    this.#leave();
    this.#machine.free();
  }

  #stop(error: unknown): void {
    if (this.#ended.signal.aborted) return;
    const stopped =
      error instanceof OstrakaError ? error : new OstrakaError('damaged', messageOf(error), { cause: error });
    this.#last = { ...this.#last, links: [], stopped };
    tell(this.#listeners, this.#last);
    this.#end(stopped);
  }

  #see(): void {
    this.#step((now) => this.#machine.see(now, this.room.follower));
  }

  #step(input: (now: number) => SeatEffect[]): void {
    if (this.#ended.signal.aborted) return;
    try {
      const effects = input(this.room.now());
      if (this.#machine.seating() !== this.#seating?.id) this.#changeSeats();
      this.#carryOut(effects);
      this.#news ??= setTimeout(() => this.#announce(), NEWS_MILLIS);
      this.#planWork();
    } catch (error) {
      this.#stop(error);
    }
  }

  #carryOut(effects: SeatEffect[]): void {
    const [changes, sends]: [JournalChange[], (() => void)[]] = [[], []];
    for (const effect of effects) {
      if (effect.type === 'wake') {
        this.#alarms.set(effect.at);
      } else if (effect.type === 'ask') {
        sends.push(() => void this.#ask(effect.relay, effect.request));
      } else {
        changes.push(effect);
      }
    }
    this.#outbox.push(changes, sends);
  }

  #collect(): () => void {
    const [mail, seating] = [this.#ended.signal.aborted ? [] : this.#machine.takeMail(), this.#seating];
    const send = (mesh: Mesh | undefined): void => {
      for (const { to, message } of mail) mesh?.send(to, message);
    };
    return () => void seating?.mesh.then(send).catch((error: unknown) => this.#stop(error));
  }

  /** The machine asks again if no answer comes. */
  async #ask(relay: number | undefined, request: Uint8Array): Promise<void> {
    if (this.#ended.signal.aborted) return;
    const response = await this.#relays.ask(relay, request, this).catch(() => undefined);
    if (response) this.#step((now) => this.#machine.answered(now, request, response));
  }

  #planWork(): void {
    if (this.#isWorking || !this.#machine.hasWork()) return;
    this.#isWorking = true;
    soon(() => {
      this.#isWorking = false;
      this.#step((now) => {
        const [effects, until]: [SeatEffect[], number] = [[], performance.now() + WORK_MILLIS];
        while (this.#machine.hasWork() && performance.now() < until) effects.push(...this.#machine.work(now));
        return effects;
      });
    });
  }

  #announce(): void {
    this.#news = undefined;
    const { room, ...rest } = this.state;
    const own = JSON.stringify(rest);
    if (own === this.#told?.own && room === this.#told.room) return;
    this.#told = { room, own };
    tell(this.#listeners, this.#last);
  }

  #leave(): void {
    const closed = this.#seating?.mesh.then((mesh) => mesh?.close());
    this.#leaving = Promise.allSettled([this.#leaving, closed]);
    this.#seating = undefined;
  }

  #changeSeats(): void {
    this.#leave();
    const id = this.#machine.seating();
    if (id === undefined) return;
    const plan = this.#machine.plan();
    const others: SeatingLinks['others'] = new Map(plan.seats.map(({ member }, seat) => [seat, { member }]));
    others.delete(plan.me);
    const isCurrent = (): boolean => this.#seating?.others === others;
    const { info, directory } = this.#relays;
    const mesh = this.#openMesh(
      { ...plan, room: this.room.id, relays: info.relays, directory },
      {
        admits: async (seat, greeting) => isCurrent() && this.#machine.admits(seat, greeting),
        onLink: (seat, kind) => {
          const other = others.get(seat);
          if (!other || !isCurrent()) return;
          others.set(seat, { member: other.member, ...(kind && { kind }) });
          this.#step((now) => (kind ? this.#machine.linked(now, seat) : []));
        },
        onMessage: (seat, message) => {
          if (isCurrent()) this.#step((now) => this.#machine.receive(now, seat, message));
        },
      },
    );
    this.#seating = { id, others, mesh: mesh.catch((error: unknown) => void this.#stop(error)) };
  }
}
