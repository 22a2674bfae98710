import { type Beacon, openBeacon, type VerifiedRound } from 'ostraka/beacon';
import { type Arguments, badInput, type Command, integer, note, text, texts } from './command.ts';
import { timestamp } from './terminal.ts';

const OPTIONS = { url: { type: 'string', multiple: true }, network: { type: 'string' } } as const;

export const get: Command = {
  usage: '--url URL [--round R] [--network ID]',
  summary: "Fetch a round of a relay's beacon, by default the latest, and verify it.",
  options: { ...OPTIONS, round: { type: 'string' } },
  positionals: 0,
  async run(args) {
    const number = integer(args, 'round', 1, Number.MAX_SAFE_INTEGER);
    const beacon = await open(args);
    const round = await beacon.get(number);
    args.print({ ...round, network: beacon.network }, line(round));
  },
};

export const watch: Command = {
  usage: '--url URL [--from R] [--count N] [--network ID]',
  summary: 'Print each verified round as it comes, with no gaps. With --json, each is a line of JSON.',
  options: { ...OPTIONS, from: { type: 'string' }, count: { type: 'string' } },
  positionals: 0,
  async run(args) {
    const from = integer(args, 'from', 1, Number.MAX_SAFE_INTEGER);
    let left = integer(args, 'count', 1, Number.MAX_SAFE_INTEGER) ?? Infinity;
    const beacon = await open(args);
    const onTrouble = (error: Error): void => note(`${error.message}; trying again`);
    for await (const round of beacon.watch({ from, signal: args.signal, onTrouble })) {
      args.print({ ...round, network: beacon.network }, line(round));
      if (--left === 0 || !process.stdout.writable) break;
    }
  },
};

async function open(args: Arguments): Promise<Beacon> {
  const [url, network] = [texts(args, 'url'), text(args, 'network')];
  if (url.length === 0) throw badInput('--url must give the address of a relay');
  const beacon = await openBeacon({ url, network });
  if (!network) note(`The server says that its network is ${beacon.network}. Insist on it with --network.`);
  return beacon;
}

function line({ round, randomness, time }: VerifiedRound): string {
  return `${round} ${timestamp(time)} ${randomness}`;
}
