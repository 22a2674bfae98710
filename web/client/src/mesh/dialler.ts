import type { Connection, PeerId } from '@libp2p/interface';
import { Backoff } from '../backoff.ts';
import { hangUp } from '../transport.ts';
import { sleep } from '../util.ts';
import type { Anchors } from './anchors.ts';
import { type Link, MESH_PROTOCOL } from './link.ts';
import { DIAL_MILLIS, type SeatNode } from './node.ts';
import { Turns, within } from './pacing.ts';
import { Rush } from './rush.ts';
import type { SeatLinks } from './seat-links.ts';

const CIRCUIT_TURNS = { atOnce: 4, turnMillis: 2_000 };
const UPGRADE_TURNS = { atOnce: 2, turnMillis: 8_000 };
/** A relay that holds a dead connection to the seat never answers, and another may. */
const CIRCUIT_MILLIS = 10_000;
/** The leader has this long to dial first. A reloaded follower then dials, as the leader sees no need. */
const FOLLOWER_MILLIS = 1_000;
const FIRST_RETRY_MILLIS = 250;
/** An absent seat dials us when it comes, so there is no hurry. */
const MAX_RETRY_MILLIS = 8_000;
/** The pause starts afresh after this long without a dial. */
const SETTLED_MILLIS = 10_000;
/**
 * Upgrades time out while a device is busy making the seating's key, so the first retries are quick. Chromium
 * counts failed peer connections towards a cap of 500, so the larger the room, the fewer each seat gets.
 */
const QUICK_RETRIES = { millis: 2_000, inAll: 100, perSeat: 6 };
/** After each further failure in a row. */
const UPGRADE_RETRY_MILLIS = [30_000, 300_000];
const LAST_UPGRADE_RETRY_MILLIS = 1_800_000;
const IDLE_MILLIS = 3_600_000;

/** Links each seat by a circuit first, which the pair's leader then replaces with WebRTC. */
export class Dialler {
  readonly #circuitTurns = this.#turns(CIRCUIT_TURNS);
  readonly #upgradeTurns = this.#turns(UPGRADE_TURNS);
  readonly #rush: Rush;
  #beganAt: number | undefined = Date.now();
  /** One for each seat that waits for a relay, or to dial again. */
  readonly #unlinked = new Set<AbortController>();
  readonly #node: SeatNode;
  readonly #anchors: Anchors;
  readonly #closing: AbortSignal;
  readonly #upgradePauses: number[];

  constructor(node: SeatNode, anchors: Anchors, seats: number, closing: AbortSignal) {
    const quick = Math.min(Math.floor(QUICK_RETRIES.inAll / seats) || 1, QUICK_RETRIES.perSeat);
    this.#upgradePauses = [...Array<number>(quick).fill(QUICK_RETRIES.millis), ...UPGRADE_RETRY_MILLIS];
    this.#rush = new Rush(seats - 1, DIAL_MILLIS);
    this.#node = node;
    this.#anchors = anchors;
    this.#closing = closing;
  }

  /** A relay has seated us, which cuts short the pauses between dials. */
  hurry(): void {
    if (this.#beganAt !== undefined) this.#rush.dialled(this.#beganAt);
    this.#beganAt = undefined;
    for (const pause of this.#unlinked) pause.abort();
  }

  /** Runs until the mesh closes. */
  async keepLinked(seat: SeatLinks, peer: PeerId): Promise<void> {
    let changed = new AbortController();
    seat.onChange = () => {
      if (seat.link) this.#rush.meet(seat.index);
      changed.abort();
    };
    const rest = async (millis: number): Promise<void> => {
      changed = new AbortController();
      if (!seat.link) this.#unlinked.add(changed);
      await sleep(millis, changed.signal, this.#closing);
      this.#unlinked.delete(changed);
    };
    const backoff = new Backoff(FIRST_RETRY_MILLIS, MAX_RETRY_MILLIS);
    let [dialledAt, failedUpgrades, upgradeAt] = [0, 0, 0];
    let relayTurn = seat.index;

    while (!this.#closing.aborted) {
      const link = seat.link;
      if (!link && this.#anchors.pick(0)) {
        if (Date.now() - dialledAt > SETTLED_MILLIS) {
          backoff.reset();
          if (!seat.weLead) {
            await sleep(FOLLOWER_MILLIS, this.#closing);
            await this.#rush.over(this.#closing);
          }
        } else {
          await rest(backoff.double());
        }
        await this.#circuitTurns.run(() => this.#dialCircuit(seat, peer, relayTurn++));
        dialledAt = Date.now();
      } else if (link?.kind !== 'circuit' || !seat.weLead || !this.#node.dialDirect) {
        await rest(IDLE_MILLIS);
      } else if (Date.now() < upgradeAt) {
        await rest(upgradeAt - Date.now());
      } else if (await this.#upgradeTurns.run(() => this.#upgrade(seat, peer, link))) {
        failedUpgrades = 0;
      } else {
        // Losing the circuit says nothing about WebRTC.
        const failures = link.isOpen ? failedUpgrades++ : 0;
        upgradeAt = Date.now() + (this.#upgradePauses[failures] ?? LAST_UPGRADE_RETRY_MILLIS);
      }
    }
  }

  #turns({ atOnce, turnMillis }: typeof CIRCUIT_TURNS): Turns {
    return new Turns({ atOnce, turnMillis: () => this.#rush.patience(turnMillis) });
  }

  async #dialCircuit(seat: SeatLinks, peer: PeerId, relayTurn: number): Promise<void> {
    const relay = this.#anchors.pick(relayTurn);
    if (!relay || seat.link) return;
    const since = Date.now();
    const connection = await within(this.#rush.patience(CIRCUIT_MILLIS), this.#closing, (signal) =>
      this.#node.dialCircuit(relay, peer, signal),
    ).catch(() => undefined);
    if (connection && seat.link) hangUp(connection);
    else if (connection && (await this.#openLink(seat, connection))) this.#rush.dialled(since);
  }

  async #upgrade(seat: SeatLinks, peer: PeerId, circuit: Link): Promise<boolean> {
    // The seating needs every circuit, and no upgrade.
    await this.#rush.over(this.#closing);
    if (seat.link !== circuit) return false;
    // Ends with the circuit, and so with the mesh.
    const connection = await within(DIAL_MILLIS, circuit.closing, async (signal) =>
      this.#node.dialDirect?.(circuit.connection, peer, signal),
    ).catch(() => undefined);
    return connection !== undefined && (await this.#openLink(seat, connection));
  }

  async #openLink(seat: SeatLinks, connection: Connection): Promise<boolean> {
    const stream = await within(DIAL_MILLIS, this.#closing, (signal) =>
      connection.newStream(MESH_PROTOCOL, { signal, runOnLimitedConnection: true }),
    ).catch(() => hangUp(connection));
    return stream ? seat.adopt(connection, stream) : false;
  }
}
