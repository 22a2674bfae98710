const WIDTH = 30;

export type Show = (label: string, done: number, total: number, figure?: string) => void;

/**
 * Runs the task with a progress bar on stderr. Without a terminal it prints a line for each tenth and
 * each new label.
 */
export async function withProgress<T>(task: (show: Show) => Promise<T>): Promise<T> {
  let shown = '';
  const show: Show = (label, done, total, figure) => {
    const share = total === 0 ? 1 : Math.min(1, done / total);
    const bar = '#'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '-');
    const line = `${label} [${bar}] ${figure ?? `${Math.floor(share * 100)}%`}`;
    const stage = `${label} ${Math.floor(share * 10)}`;
    if (process.stderr.isTTY) process.stderr.write(`\r${line}\x1b[K`);
    else if (stage !== shown) process.stderr.write(`${line}\n`);
    shown = stage;
  };
  try {
    return await task(show);
  } finally {
    if (shown && process.stderr.isTTY) process.stderr.write('\n');
  }
}
