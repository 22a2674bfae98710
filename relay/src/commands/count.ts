import { countReport } from 'ostraka';
import { type Command, text } from './command.ts';
import { ELECTION_OPTIONS, ELECTION_USAGE, withElection } from './election.ts';
import { asText } from './report.ts';

export const command: Command = {
  usage: `${ELECTION_USAGE} [--seed TEXT]`,
  summary: 'Count a BLT, PrefLib or CSV file. Lots for ties are drawn from the seed.',
  options: { ...ELECTION_OPTIONS, seed: { type: 'string' } },
  positionals: 1,
  async run(args) {
    const result = countReport(
      await withElection(args, (file, method, seats) => file.count(method, seats, text(args, 'seed') ?? '')),
    );
    args.print(result, asText(result));
  },
};
