/** Limits the requests that anyone can make, by where they come from. Addresses are held in memory only. */
import type { IncomingMessage } from 'node:http';
import { OstrakaError } from 'ostraka';
import { TokenBucket } from 'ostraka/transport';
import { isLoopback, originOfHost } from '../service/addresses.ts';

/** A hall full of phones may share one address. */
const EACH = { burst: 60, perSecond: 0.1 };
const ALL = { burst: 600, perSecond: 10 };
const MAX_ORIGINS = 10_000;

/** The addresses that a request claims to have come through, and last the one that it did. */
export function hopsOf({ headers, socket }: IncomingMessage): string[] {
  const claimed = `${headers['x-forwarded-for'] ?? ''}`.split(',').map((hop) => hop.trim());
  return [...claimed.filter(Boolean), socket.remoteAddress ?? ''];
}

export class OriginLimit {
  readonly #all = new TokenBucket(ALL);
  readonly #each = new Map<string, TokenBucket>();

  readonly #proxies: Set<string>;

  /** Only these proxies, and those on this machine, are believed about where a request comes from. */
  constructor(proxies: string[]) {
    this.#proxies = new Set(proxies.map(originOfHost));
  }

  /** Throws `busy` beyond the limit. */
  charge(request: IncomingMessage): void {
    const first = hopsOf(request).findLast(
      (hop) => !isLoopback(hop) && !this.#proxies.has(originOfHost(hop)),
    );
    const origin = originOfHost(first ?? '127.0.0.1').slice(0, 64);
    const bucket = this.#each.get(origin) ?? new TokenBucket(EACH);
    this.#each.delete(origin);
    this.#each.set(origin, bucket);
    const [oldest = ''] = this.#each.keys();
    if (this.#each.size > MAX_ORIGINS) this.#each.delete(oldest);
    if (!bucket.take() || !this.#all.take())
      throw new OstrakaError('busy', 'the mailer has had too many requests; try again in a minute');
  }
}
