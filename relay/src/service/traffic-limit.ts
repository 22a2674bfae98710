import { TokenBucket } from 'ostraka/transport';

/** A bucket of bytes that holds two seconds' worth. Each message costs 4 KiB more than its length. */
export function trafficLimit(bytesPerSecond: number): TokenBucket {
  return new TokenBucket({ burst: 2 * bytesPerSecond, perSecond: bytesPerSecond, overhead: 4_096 });
}
