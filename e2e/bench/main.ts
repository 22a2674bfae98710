/** The command behind `npm run bench`. Each benchmark gives a flat object of figures. */

type Part = () => Promise<Record<string, number | string>>;

// Imported on demand, since the set-up builds only what the named benchmark needs.
const simulated = () => import('./simulated.ts');
const BENCHMARKS = new Map<string, Record<string, Part>>([
  ['ring', { all: async () => (await import('./ring.ts')).ring() }],
  ['bls', { all: async () => (await import('./bls.ts')).bls() }],
  [
    'audit',
    {
      sizes: async () => (await import('./audit.ts')).audit(),
      belenios: async () => (await import('./ranked-audit.ts')).rankedAudit(),
    },
  ],
  ['page', { all: async () => (await import('./page.ts')).page() }],
  [
    'throughput',
    {
      ballots: async () => (await import('./throughput.ts')).throughput(),
      pages: async () => (await import('./crowd.ts')).crowd(),
    },
  ],
  ['election', { all: async () => (await import('./election.ts')).election() }],
  ['mailer', { all: async () => (await import('./mailer.ts')).mailer() }],
  ['flood', { all: async () => (await import('./flood.ts')).flood() }],
  ['idle', { all: async () => (await import('./idle.ts')).idle() }],
  [
    'soak',
    {
      kills: async () => (await import('./soak.ts')).soak(),
      // Only when it is named.
      hour: async () => (chosen.includes('hour') ? (await import('./soak-hour.ts')).soakHour() : {}),
    },
  ],
  [
    'committee',
    {
      beacon: async () => (await import('./committee.ts')).committeeBeacon(),
      poll: async () => (await import('./committee.ts')).committeePoll(),
      simulated: async () => {
        const { RELAYS, EPOCH_ROUNDS } = await import('./committee.ts');
        return (await simulated()).beaconRates([RELAYS], EPOCH_ROUNDS);
      },
    },
  ],
  [
    'meeting',
    {
      usual: async () => (await import('./meeting.ts')).meeting(),
      quick: async () => ({
        secondsAtPeriod250: (await (await import('./meeting.ts')).meeting({ period: 250 })).seconds ?? '',
      }),
      default: async () => {
        const {
          seconds = '',
          closingSeconds = '',
          checkInSeconds = '',
          puttingSeconds = '',
        } = await (await import('./meeting.ts')).meeting({
          local: false,
        });
        return {
          secondsAtDefaultPeriod: seconds,
          closingSecondsAtDefaultPeriod: closingSeconds,
          checkInSecondsAtDefaultPeriod: checkInSeconds,
          puttingSecondsAtDefaultPeriod: puttingSeconds,
        };
      },
    },
  ],
  ['adkg', { all: async () => (await simulated()).adkg() }],
  ['seal', { all: async () => (await simulated()).seal() }],
  [
    'room',
    {
      simulated: async () => (await simulated()).room(),
      browsers: async () => (await import('./browsers.ts')).roomsOfBrowsers(),
    },
  ],
  [
    'handel',
    {
      honest: async () => (await simulated()).handel('None'),
      silent: async () => (await simulated()).handel('Silent'),
      invalid: async () => (await simulated()).handel('Invalid'),
      real: async () => (await simulated()).realHandel(),
    },
  ],
  [
    'beacon',
    {
      cost: async () => (await simulated()).beaconCost(),
      proofs: async () => (await simulated()).beaconProofs(),
      simulated: async () => (await simulated()).beaconRates(),
      relays: async () => (await import('./relays.ts')).beaconOnRelays(),
    },
  ],
]);

const args = process.argv.slice(2);
const [name = '', ...chosen] = args.filter((arg) => arg !== '--json');
const parts = BENCHMARKS.get(name);
if (!parts || chosen.some((part) => !Object.hasOwn(parts, part))) {
  for (const [known, its] of BENCHMARKS) {
    const choices = Object.keys(its).flatMap((part) => (part === 'all' ? [] : [` [${part}]`]));
    process.stderr.write(`usage: bench ${known}${choices.join('')} [--json]\n`);
  }
  process.exit(2);
}
const figures: Record<string, number | string> = {};
for (const [part, run] of Object.entries(parts)) {
  if (chosen.length === 0 || chosen.includes(part)) Object.assign(figures, await run());
}
const lines = Object.entries(figures).map(([figure, value]) => `${figure.padEnd(32)}${value}`);
// A peer's worker threads would keep the process alive.
process.stdout.write(`${args.includes('--json') ? JSON.stringify(figures) : lines.join('\n')}\n`, () =>
  process.exit(),
);
