/** The median CPU time of a task in milliseconds, over all threads, after two runs to warm up. */
export async function cpuMillis(
  label: string,
  runs: number,
  task: (run: number) => unknown,
): Promise<number> {
  process.stderr.write(`${label}\n`);
  const times: number[] = [];
  for (let run = 0; run < runs + 2; run++) {
    const before = process.cpuUsage();
    if ((await task(run)) === false) throw new Error(`${label} failed`);
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1_000);
  }
  return times.slice(2).sort((a, b) => a - b)[Math.floor(runs / 2)] ?? Number.NaN;
}

export function rounded(figures: Record<string, number>): Record<string, number> {
  return Object.fromEntries(
    Object.entries(figures).map(([name, value]) => [name, Math.round(value * 100) / 100]),
  );
}
