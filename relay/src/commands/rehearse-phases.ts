/** The time and memory that each phase of a rehearsal takes. */
import type { LocalRelay } from '../local/network.ts';
import { note } from './command.ts';

const SAMPLE_MILLIS = 500;

export interface Phase {
  name: string;
  seconds: number;
  /** The peak resident memory of this process, which holds the organiser and all voters. */
  commandMegabytes: number;
  /** That of the largest relay, or null if none answered. */
  relayMegabytes: number | null;
}

export class Phases {
  readonly finished: Phase[] = [];
  readonly #relays: () => LocalRelay[];

  constructor(relays: () => LocalRelay[]) {
    this.#relays = relays;
  }

  async measure<T>(name: string, task: () => Promise<T>): Promise<T> {
    const [started, highestBefore] = [performance.now(), highestEver()];
    const peak = { command: 0, relay: 0 };
    const sample = async (): Promise<void> => {
      peak.command = Math.max(peak.command, process.memoryUsage.rss());
      const healths = await Promise.all(this.#relays().map((relay) => relay.health()));
      peak.relay = Math.max(peak.relay, ...healths.map((health) => health?.memoryBytes ?? 0));
    };
    const sampler = setInterval(sample, SAMPLE_MILLIS);
    const value = await task().finally(() => clearInterval(sampler));
    const seconds = Math.round(performance.now() - started) / 1_000;
    await sample();
    // No sample is taken while this thread computes, but the system keeps the highest of all.
    if (highestEver() > highestBefore) peak.command = Math.max(peak.command, highestEver());

    const phase: Phase = {
      name,
      seconds,
      commandMegabytes: megabytes(peak.command),
      relayMegabytes: megabytes(peak.relay) || null,
    };
    this.finished.push(phase);
    note(describe(phase));
    return value;
  }
}

function highestEver(): number {
  return process.resourceUsage().maxRSS * 1_024;
}

function megabytes(bytes: number): number {
  return Math.round(bytes / 1e6);
}

function describe({ name, seconds, commandMegabytes, relayMegabytes }: Phase): string {
  const relay = relayMegabytes === null ? '' : ` and ${relayMegabytes} MB in the largest relay`;
  return `The ${name} took ${seconds.toFixed(1)} s, with a peak of ${commandMegabytes} MB in this process${relay}`;
}
