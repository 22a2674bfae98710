/** The arguments that name a ballot file and how to count it. */
import { basename } from 'node:path';
import { BallotFile, limits, load, type Method } from 'ostraka';
import { type Arguments, badInput, type Command, integer, text } from './command.ts';
import { readInput } from './input.ts';

/** How each method is asked for. With one value of `--method`, the first is the default. */
const ARGUMENTS: Record<Method, { method: string; unranked?: string }> = {
  plurality: { method: 'plurality' },
  approval: { method: 'approval' },
  irv: { method: 'irv' },
  stv: { method: 'stv' },
  schulze: { method: 'schulze', unranked: 'last' },
  schulzeSkipUnranked: { method: 'schulze', unranked: 'skip' },
};
const METHODS = Object.keys(ARGUMENTS) as Method[];
const NAMES = [...new Set(METHODS.map((method) => ARGUMENTS[method].method))];

export const ELECTION_USAGE = `FILE --method ${NAMES.join('|')} [--seats N] [--unranked last|skip]`;
export const ELECTION_OPTIONS: Command['options'] = {
  method: { type: 'string' },
  seats: { type: 'string' },
  unranked: { type: 'string' },
};

/** Reads the file and hands it to `use`. Whatever is wrong with it is reported under its path. */
export async function withElection<T>(
  args: Arguments,
  use: (file: BallotFile, method: Method, seats: number | undefined) => T,
): Promise<T> {
  await load();
  const [path, method, seats] = [
    args.positionals[0] ?? '',
    methodOf(args),
    integer(args, 'seats', 1, limits().options),
  ];
  return readInput(path, limits().fileBytes, async (bytes) => {
    const file = await BallotFile.read(basename(path), bytes);
    return use(file, method, seats);
  });
}

/** What the reader skipped or assumed. */
export const noteLines = (notes: string[]): string[] => notes.map((line) => `Note: ${line}`);

function methodOf(args: Arguments): Method {
  const [name, unranked] = [text(args, 'method'), text(args, 'unranked')];
  const named = METHODS.filter((method) => ARGUMENTS[method].method === name);
  if (named.length === 0)
    throw badInput(`--method must be one of ${NAMES.join(', ')}${name ? `, not "${name}"` : ''}`);
  const method = named.find((each) => unranked === undefined || ARGUMENTS[each].unranked === unranked);
  if (!method) throw badInput('--unranked goes with --method schulze, and is "last" or "skip"');
  return method;
}
