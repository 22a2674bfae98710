import { median } from './statistics.ts';

const WARM_UPS = 2;

/** Each task's median CPU time in milliseconds. They take turns, since a shared machine's speed drifts. */
export function cpuMillisInTurns(
  label: string,
  turns: number,
  tasks: ((turn: number) => unknown)[],
): number[] {
  process.stderr.write(`${label}\n`);
  const times = Array.from({ length: WARM_UPS + turns }, (_, turn) =>
    tasks.map((task) => {
      const before = process.cpuUsage();
      if (task(turn) === false) throw new Error(`${label} failed`);
      const { user, system } = process.cpuUsage(before);
      return (user + system) / 1_000;
    }),
  );
  return tasks.map((_, task) => median(times.slice(WARM_UPS).map((turn) => turn[task])));
}
