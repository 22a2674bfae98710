/** The command behind `npm run bench`. Each benchmark gives a flat object of figures. */

// Imported on demand, since the set-up builds only what the named benchmark needs.
const BENCHMARKS = new Map<string, () => Promise<Record<string, number | string>>>([
  ['ring', async () => (await import('./ring.ts')).ring()],
  ['adkg', async () => (await import('./simulated.ts')).adkg()],
  ['seal', async () => (await import('./simulated.ts')).seal()],
]);

const args = process.argv.slice(2);
const [name = '', ...extra] = args.filter((arg) => arg !== '--json');
const benchmark = BENCHMARKS.get(name);
if (!benchmark || extra.length > 0) {
  process.stderr.write(`usage: bench ${[...BENCHMARKS.keys()].join('|')} [--json]\n`);
  process.exit(2);
}
const figures = await benchmark();
const lines = Object.entries(figures).map(([figure, value]) => `${figure.padEnd(32)}${value}`);
// A peer's worker threads would keep the process alive.
process.stdout.write(`${args.includes('--json') ? JSON.stringify(figures) : lines.join('\n')}\n`, () =>
  process.exit(),
);
