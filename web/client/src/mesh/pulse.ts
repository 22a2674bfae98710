const TICK_MILLIS = 2_000;
const TICKS_BEFORE_PING = 2;
const TICKS_BEFORE_DEATH = 8;

/**
 * Pings a silent far end, and gives it up after about 15 seconds. Silence is counted in ticks and not
 * by the clock, so time for which we were frozen or busy is not held against it. The far end answers
 * when a ping arrives and needs no timer, which a hidden tab would throttle.
 */
export class Pulse {
  readonly #timer: ReturnType<typeof setInterval>;
  #silentTicks = 0;

  constructor(ping: () => void, giveUp: () => void) {
    this.#timer = setInterval(() => {
      this.#silentTicks++;
      if (this.#silentTicks >= TICKS_BEFORE_DEATH) giveUp();
      else if (this.#silentTicks >= TICKS_BEFORE_PING) ping();
    }, TICK_MILLIS);
  }

  heard(): void {
    this.#silentTicks = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
  }
}
