const WIDTH = 30;

/** A progress bar on stderr. Without a terminal it prints a line for each tenth. */
export function progressBar(label: string, total: number): (done: number) => void {
  let shown = -1;
  return (done) => {
    const share = total === 0 ? 1 : done / total;
    const bar = `${label} [${'#'.repeat(Math.floor(share * WIDTH)).padEnd(WIDTH, '-')}] ${done}/${total}`;
    if (process.stderr.isTTY) process.stderr.write(`\r${bar}${done === total ? '\n' : ''}`);
    else if (Math.floor(share * 10) > shown) process.stderr.write(`${bar}\n`);
    shown = Math.floor(share * 10);
  };
}
