import { countReport } from 'ostraka';
import { type Command, text } from './command.ts';
import { ELECTION_OPTIONS, ELECTION_USAGE, noteLines, withElection } from './election.ts';
import { asText } from './report.ts';

export const command: Command = {
  usage: `${ELECTION_USAGE} [--seed TEXT]`,
  summary: 'Count a BLT, PrefLib, CSV or xlsx file. Lots for ties are drawn from the seed.',
  options: { ...ELECTION_OPTIONS, seed: { type: 'string' } },
  positionals: 1,
  async run(args) {
    const { result, notes, unused } = await withElection(args, (file, method, seats) => ({
      result: countReport(file.count(method, seats, text(args, 'seed') ?? '')),
      notes: file.notes(),
      unused: file.unused(),
    }));
    args.print(
      { ...result, ...(notes.length > 0 && { notes, unused }) },
      [...noteLines(notes), asText(result)].join('\n'),
    );
  },
};
