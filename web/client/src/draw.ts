import { type BeaconRound, type DrawInfo, Drawing, readDraw } from './core.ts';
import { drawLink } from './draw-link.ts';
import { hasCode, isTransient, OstrakaError } from './errors.ts';
import type { Relays } from './relays.ts';
import { sleep, tell } from './util.ts';

/** A distant round is looked for less often: this many times in what remains, within these bounds. */
const LOOKS = 10;
const MIN_PAUSE_MILLIS = 250;
const MAX_PAUSE_MILLIS = 15_000;

export interface DrawResult {
  round: BeaconRound;
  /** In the order drawn. */
  winners: string[];
  /** Every entrant, winners first. */
  order: string[];
  /** The same, as places in the list of entrants, from 0. */
  ranking: number[];
}

/** A draw as of one verified block. Times are milliseconds since the Unix epoch. */
export interface DrawState {
  /** The round whose block logged it, and that block's time. */
  loggedIn: number;
  loggedAt: number;
  /** The draw's round comes no sooner than this, and later if the relays pause. */
  expectedAt: number;
  /** The same as a wait in milliseconds, which holds whatever this device's clock says. */
  remaining: number;
  /** Once the round exists. */
  result: DrawResult | undefined;
}

export interface WaitOptions {
  /** Called after each look, with the error if it failed in a way that may pass. */
  onLook?: (state: DrawState | undefined, error: OstrakaError | undefined) => void;
  signal?: AbortSignal;
}

/** A draw on the log. Only `info` comes from its link alone; the rest is verified against the network id. */
export class Draw {
  /** All of the draw, with its names. */
  readonly fragment: string;
  readonly info: DrawInfo;
  readonly #relays: Relays;

  constructor(relays: Relays, fragment: string) {
    this.info = readDraw(fragment);
    if (this.info.network !== relays.info.id) {
      throw new OstrakaError('wrong-network', 'the draw is from another network');
    }
    this.fragment = fragment;
    this.#relays = relays;
  }

  /** The link to its public page, given the address of the pages. */
  link(base: string | URL): string {
    return drawLink(base, this.fragment);
  }

  /** Throws `no-draw` unless the log holds exactly this draw. */
  async status(): Promise<DrawState> {
    const drawing = new Drawing(this.#relays.view, this.fragment);
    return this.#look(drawing).finally(() => drawing.free());
  }

  /** Waits for the round, through any outage. */
  async result({ onLook, signal }: WaitOptions = {}): Promise<DrawResult> {
    const drawing = new Drawing(this.#relays.view, this.fragment);
    let state: DrawState | undefined;
    try {
      for (;;) {
        signal?.throwIfAborted();
        let failure: OstrakaError | undefined;
        try {
          state = await this.#look(drawing);
        } catch (error) {
          // Absence is not proved, so it cannot undo a sighting.
          if (!isTransient(error) && !(state && hasCode(error, 'no-draw'))) throw error;
          failure = error as OstrakaError;
        }
        signal?.throwIfAborted();
        if (onLook) tell([onLook], state, failure);
        if (state?.result) return state.result;
        const pause = Math.max(this.#relays.info.period, MIN_PAUSE_MILLIS, (state?.remaining ?? 0) / LOOKS);
        await sleep(Math.min(pause, MAX_PAUSE_MILLIS), this.#relays.signal, signal);
      }
    } finally {
      drawing.free();
    }
  }

  async #look(drawing: Drawing, mayRetry = true): Promise<DrawState> {
    drawing.lookAgain();
    try {
      await this.#relays.run(drawing);
    } catch (error) {
      // A draw that has only just been logged is unknown to relays that are a block behind.
      if (mayRetry && hasCode(error, 'no-draw')) {
        await sleep(4 * MIN_PAUSE_MILLIS, this.#relays.signal);
        return this.#look(drawing, false);
      }
      // A round comes a moment after its block.
      if (!hasCode(error, 'no-round')) throw error;
    }
    const { loggedIn, loggedAt, height, time, outcome } = drawing.status();
    const remaining = Math.max(0, this.info.round - height) * this.#relays.info.period;
    const order = outcome?.ranking.map((place) => this.info.entrants[place] ?? '') ?? [];
    return {
      loggedIn,
      loggedAt,
      expectedAt: outcome?.round.time ?? time + remaining,
      remaining,
      result: outcome ? { ...outcome, winners: order.slice(0, this.info.winners), order } : undefined,
    };
  }
}
