import type { Arrival } from 'ostraka';
import type { VNode } from 'preact';
import { beaconWords } from '../words/beacon.ts';

const words = beaconWords.latency;
const BARS = 60;

/** The next of 10, 20, 50, 100 and so on. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(value, 10)));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/** One bar a round, the newest on the right. `rounds` has the newest first. */
export function LatencyChart({ rounds }: { rounds: Arrival[] }): VNode {
  const delays = rounds.flatMap(({ delay }) => delay ?? []).slice(0, BARS);
  const sorted = delays.toSorted((a, b) => a - b);
  const [least = 0, median = 0, most = 0] = [sorted[0], sorted[sorted.length >> 1], sorted.at(-1)];
  // A clock that is behind the leader's gives delays below zero.
  const [top, bottom] = [roundUp(most), least < 0 ? -roundUp(-least) : 0];
  const summary = words.summary(delays.length, median, most);
  return (
    <section class="card" aria-label={words.title}>
      <h2>{words.title}</h2>
      {delays.length === 0 ? (
        <p class="empty">{words.none}</p>
      ) : (
        <>
          <p>{summary}</p>
          <div class="latency">
            <div class="axis" aria-hidden="true">
              {[top, (top + bottom) / 2, bottom].map((mark, at) => (
                <span key={at}>{beaconWords.millis(mark)}</span>
              ))}
            </div>
            <svg
              role="img"
              aria-label={summary}
              viewBox={`0 ${-top} ${BARS} ${top - bottom}`}
              preserveAspectRatio="none"
            >
              <path d={`M0 ${-(top + bottom) / 2}H${BARS}`} />
              {delays.map((delay, age) => (
                <rect
                  key={age}
                  x={BARS - age - 0.85}
                  y={Math.min(0, -delay)}
                  width={0.7}
                  height={Math.abs(delay)}
                />
              ))}
            </svg>
          </div>
        </>
      )}
      <p class="hint">{words.meaning}</p>
    </section>
  );
}
