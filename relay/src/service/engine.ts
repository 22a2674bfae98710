import { OstrakaError } from 'ostraka';
import type { PeerInfo, RelayEffect, RelayMachine, RelayStatus, ServedRound, Traffic } from 'ostraka/core';
import { Alarms } from 'ostraka/transport';
import type { Database } from './database.ts';
import { log } from './log.ts';
import { Workers } from './workers.ts';

/** Where the engine's messages go. */
export interface Outlet {
  send(to: number, message: Uint8Array, traffic: Traffic): void;
  broadcast(message: Uint8Array, traffic: Traffic): void;
  shun(relay: number): void;
}

/**
 * Drives the core's relay machine. Writes are grouped into one commit for each turn of the event loop,
 * and nothing leaves the process before the commit that covers it.
 */
export class Engine {
  /** Resolves with the error that stopped the engine. It never carries on after a failed write. */
  readonly failed: Promise<unknown>;
  blamed = 0;
  readonly newerPeers = new Set<number>();
  /** Called when the beacon has a new round. */
  onRound: () => void = () => undefined;
  onPeers: (peers: PeerInfo[]) => void = () => undefined;
  readonly #machine: RelayMachine;
  readonly #database: Database;
  readonly #outlet: Outlet;
  readonly #workers = new Workers();
  readonly #alarms = new Alarms(Date.now, () => this.tick());
  readonly #answers = new Map<number, (response: Uint8Array) => void>();
  readonly #fail: (error: unknown) => void;
  readonly #held: RelayEffect[] = [];
  #flush: NodeJS.Immediate | undefined;
  #tickets = 0;
  #latest = 0;
  #stopped = false;

  constructor(machine: RelayMachine, database: Database, outlet: Outlet) {
    this.#machine = machine;
    this.#database = database;
    this.#outlet = outlet;
    const { promise, resolve } = Promise.withResolvers<unknown>();
    this.failed = promise;
    this.#fail = (error) => {
      this.#stopped = true;
      resolve(error);
    };
  }

  status(): RelayStatus {
    return this.#machine.status(Date.now());
  }

  /** The last round that is on the disk. */
  latest(): number {
    return this.#latest;
  }

  round(number: number): ServedRound | undefined {
    return this.#read(() => this.#machine.round(number));
  }

  warrant(): string | undefined {
    return this.#read(() => this.#machine.warrant());
  }

  #read<T>(read: () => T): T | undefined {
    try {
      return this.#stopped ? undefined : read();
    } catch (error) {
      this.#fail(error);
      return undefined;
    }
  }

  tick(): void {
    this.#step((now) => this.#machine.tick(now));
  }

  /** Throws if the message is malformed. */
  receive(from: number, message: Uint8Array): void {
    this.#step((now) => this.#machine.receive(now, from, message));
  }

  /** Throws if the request is malformed. `origin` is the same for all connections from one address. */
  ask(request: Uint8Array, origin: number): Promise<Uint8Array> {
    this.#tickets = (this.#tickets + 1) >>> 0;
    const ticket = this.#tickets;
    this.#step((now) => this.#machine.ask(now, ticket, origin, request));
    return new Promise((resolve) => this.#answers.set(ticket, resolve));
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#alarms.clear();
    await this.#workers.close();
  }

  #step(run: (now: number) => RelayEffect[]): void {
    if (this.#stopped) return;
    try {
      for (const effect of run(Date.now())) this.#start(effect);
    } catch (error) {
      if (error instanceof OstrakaError && error.code === 'malformed') throw error;
      this.#fail(error);
    }
    this.#flush ??= setImmediate(() => this.#commitAndRelease());
  }

  #start(effect: RelayEffect): void {
    if (effect.type === 'put') this.#database.put(effect.key, effect.value);
    else if (effect.type === 'clear') this.#database.clear(effect.from, effect.to);
    else if (effect.type === 'wake') this.#alarms.set(effect.at);
    else if (effect.type === 'run') {
      this.#workers
        .run(effect.work)
        .then((finding) => this.#step((now) => this.#machine.worked(now, effect.job, finding)), this.#fail);
    } else this.#held.push(effect);
  }

  #commitAndRelease(): void {
    this.#flush = undefined;
    if (this.#stopped) return;
    try {
      this.#database.commit();
    } catch (error) {
      this.#fail(error);
      return;
    }
    for (const effect of this.#held.splice(0)) this.#release(effect);
  }

  #release(effect: RelayEffect): void {
    if (effect.type === 'send') this.#outlet.send(effect.to, effect.message, effect.traffic);
    else if (effect.type === 'broadcast') this.#outlet.broadcast(effect.message, effect.traffic);
    else if (effect.type === 'answer') {
      this.#answers.get(effect.ticket)?.(effect.response);
      this.#answers.delete(effect.ticket);
    } else if (effect.type === 'published') {
      this.#latest = effect.round;
      this.onRound();
    } else if (effect.type === 'peers') this.onPeers(effect.peers);
    else if (effect.type === 'landed') log('info', 'state copied', { height: effect.height });
    else if (effect.type === 'entered') log('info', 'new view', { view: effect.view, leader: effect.leader });
    else if (effect.type === 'newerPeer') {
      if (!this.newerPeers.has(effect.relay)) log('info', 'newer peer', { relay: effect.relay });
      this.newerPeers.add(effect.relay);
    } else if (effect.type === 'blame') {
      this.blamed++;
      log('warn', 'misbehaviour', { relay: effect.culprit, offence: effect.offence });
      this.#outlet.shun(effect.culprit);
    }
  }
}
