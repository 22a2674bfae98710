/** The `/beacon/` routes. What they serve needs no trust, so any cache or mirror may hold it. */
import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import type { NetworkInfo, ServedRound } from 'ostraka/core';
import { originOfSocket } from './addresses.ts';
import { pathOf, reply } from './http.ts';
import { Places } from './places.ts';
import { trafficLimit } from './traffic-limit.ts';

/** A quarter of the server's sockets. A stream that loses its place resumes by itself, with no gap. */
export const MAX_STREAMS = 512;
/** How far back a stream starts at most. */
const MAX_BACKLOG = 1_000;
/** For all streams together: about 1,000 past rounds a second. */
const BACKLOG_BYTES_PER_SECOND = 4 << 20;
/** A comment keeps proxies from closing a quiet stream. */
const HEARTBEAT_MILLIS = 15_000;

export interface Rounds {
  /** The latest that {@link round} has, or 0. */
  latest(): number;
  round(number: number): ServedRound | undefined;
}

export class BeaconRoutes {
  readonly #info: NetworkInfo;
  readonly #genesis: string;
  readonly #rounds: Rounds;
  /** What wakes each open stream. */
  readonly #streams = new Set<() => void>();
  readonly #places = new Places<ServerResponse>(MAX_STREAMS, (response) => response.destroy());
  readonly #backlog = trafficLimit(BACKLOG_BYTES_PER_SECOND);
  #latest: ServedRound | undefined;

  constructor(info: NetworkInfo, genesis: string, rounds: Rounds) {
    this.#info = info;
    this.#genesis = genesis;
    this.#rounds = rounds;
  }

  /** To be called when there is a new round. */
  announce(): void {
    for (const wake of this.#streams) wake();
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const name = pathOf(request.url).slice('/beacon/'.length);
    const { id: network, period } = this.#info;
    const round = numberOf(name);
    if (name === 'info') reply(response, 200, { network, period, genesis: this.#genesis }, cacheFor(60));
    else if (name === 'stream') await this.#stream(request, response);
    else if (name === 'latest') this.#serveLatest(response);
    else if (round) this.#serveRound(response, round);
    else
      reply(response, 400, { error: 'ask for /beacon/ and then latest, stream, info or a round from 1 on' });
  }

  #serveLatest(response: ServerResponse): void {
    const latest = this.#round(this.#rounds.latest());
    const left = latest ? Math.min(latest.time + this.#info.period - Date.now(), this.#info.period) : 0;
    if (latest) reply(response, 200, latest, cacheFor(Math.max(0, Math.floor(left / 1_000))));
    else reply(response, 503, { error: 'this relay has no round yet' }, { 'retry-after': '1' });
  }

  #serveRound(response: ServerResponse, number: number): void {
    const [round, latest] = [this.#round(number), this.#rounds.latest()];
    if (round) {
      reply(response, 200, round, { 'cache-control': 'public, max-age=31536000, immutable' });
    } else if (number <= latest) {
      reply(response, 503, { error: `this relay cannot prove round ${number}; ask another` });
    } else {
      const due = (this.#round(latest)?.time ?? Date.now()) + (number - latest) * this.#info.period;
      const notBefore = Math.min(due, Number.MAX_SAFE_INTEGER);
      const seconds = Math.max(1, Math.ceil((notBefore - Date.now()) / 1_000));
      const error = `round ${number} does not exist yet; the latest is ${latest}`;
      reply(response, 404, { error, latest, notBefore }, { 'retry-after': String(seconds) });
    }
  }

  async #stream(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const from = new URLSearchParams(request.url?.split('?')[1]).get('from');
    if (from !== null && !numberOf(from)) return reply(response, 400, { error: 'from is a round from 1 on' });
    response.writeHead(200, {
      'content-type': 'text/event-stream',
      'cache-control': 'no-store',
      'access-control-allow-origin': '*',
      'x-accel-buffering': 'no',
    });
    if (request.method === 'HEAD') return void response.end();
    response.write('retry: 1000\n\n');

    const seen = numberOf(String(request.headers['last-event-id']));
    const wanted = seen ? seen + 1 : Number(from ?? Infinity);
    let news = Promise.withResolvers<void>();
    const wake = (): void => news.resolve();
    const closed = new AbortController();
    const heartbeat = setInterval(
      () => response.writableNeedDrain || response.write(':\n\n'),
      HEARTBEAT_MILLIS,
    );
    this.#streams.add(wake);
    this.#places.take(response, originOfSocket(request.socket));
    response.once('close', () => {
      this.#streams.delete(wake);
      this.#places.leave(response);
      clearInterval(heartbeat);
      closed.abort();
      wake();
    });
    // A stream for a future round carries the rounds before it too, as a sign of life.
    for (let next = Math.min(wanted, this.#rounds.latest()); !closed.signal.aborted; ) {
      const latest = this.#rounds.latest();
      next = Math.max(next, latest - MAX_BACKLOG, 1);
      if (next > latest) {
        news = Promise.withResolvers();
        await news.promise;
        continue;
      }
      const round = next === seen ? undefined : this.#round(next);
      const event = round ? `id: ${next}\ndata: ${JSON.stringify(round)}\n\n` : '';
      if (event && !response.write(event)) await once(response, 'drain', closed).catch(() => undefined);
      // Within its burst the bucket does not wait, and consensus needs its turns.
      if (next++ < latest)
        await Promise.all([this.#backlog.pace(event.length, closed.signal), setImmediate()]);
    }
  }

  #round(number: number): ServedRound | undefined {
    if (number < 1) return undefined;
    if (number === this.#latest?.round) return this.#latest;
    const round = this.#rounds.round(number);
    if (round && round.round > (this.#latest?.round ?? 0)) this.#latest = round;
    return round;
  }
}

/** Each round has one spelling, so a cache holds it once. */
function numberOf(text: string): number | undefined {
  return /^[1-9]\d*$/.test(text) && Number.isSafeInteger(Number(text)) ? Number(text) : undefined;
}

function cacheFor(seconds: number): Record<string, string> {
  return { 'cache-control': `public, max-age=${seconds}` };
}
