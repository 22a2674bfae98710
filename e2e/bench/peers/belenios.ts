/** An election of one ranked question, through the commands of belenios-tool 2.0. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { timeCommand } from '../command-time.ts';

const TOOL = 'belenios-tool';
/** The only group of that release in which ballots can be shuffled. */
const GROUP = ['--group', 'RFC-3526-2048'];

/** Each option's rank, from 1, or 0 if it has none. */
export type Ranks = number[];

function run(program: string, args: string[], cwd?: string, input = ''): string {
  // Otherwise it reads /dev/random, which may block.
  const env = { ...process.env, BELENIOS_USE_URANDOM: '1' };
  return execFileSync(program, args, {
    cwd,
    env,
    input,
    encoding: 'utf8',
    stdio: 'pipe',
    maxBuffer: Infinity,
  });
}

function filesEnding(dir: string, ending: string): string[] {
  return readdirSync(dir)
    .filter((name) => name.endsWith(ending))
    .map((name) => join(dir, name));
}

/** Nothing if it is not installed. */
export function beleniosVersion(): string | undefined {
  return spawnSync(TOOL, ['--version'], { encoding: 'utf8' }).stdout?.split(/\s/)[0];
}

/** Leaves the archive in a new folder. Each trustee shuffles and decrypts. */
export function holdElection(dir: string, options: string[], ballots: Ranks[], trustees: number): void {
  mkdirSync(dir);
  const tool = (...args: string[]): string => run(TOOL, args, dir);
  const add = (type: string, data = ''): string =>
    run(TOOL, ['archive', 'add-event', `--type=${type}`], dir, data);
  const file = (name: string, text: string): string => {
    writeFileSync(join(dir, name), text);
    return name;
  };

  const election = ['--uuid', tool('setup', 'generate-token').trim(), ...GROUP];
  tool('setup', 'generate-credentials', ...election, '--count', String(ballots.length));
  renameSync(filesEnding(dir, '.pubcreds')[0], join(dir, 'public_creds.json'));
  for (let trustee = 0; trustee < trustees; trustee++) tool('setup', 'generate-trustee-key', ...GROUP);
  const keys = filesEnding(dir, '.pubkey');
  file('public_keys.jsons', keys.map((key) => readFileSync(key, 'utf8')).join(''));
  tool('setup', 'make-trustees');
  const question = { type: 'NonHomomorphic', value: { question: 'Rank them', answers: options } };
  const template = JSON.stringify({ name: 'Leader', description: '', questions: [question] });
  tool('setup', 'make-election', ...election, '--template', file('template.json', template));
  tool('archive', 'init');

  // Every command reads the whole archive, so all ballots are made while it is still small.
  const credentials = readFileSync(filesEnding(dir, '.privcreds')[0], 'utf8').split('\n');
  const sealed = ballots.map((ranks, voter) => {
    const credential = file('credential', credentials[voter].replace(/^\S+\s+/, ''));
    const choices = file('choices.json', JSON.stringify([ranks]));
    return tool('election', 'generate-ballot', '--privcred', credential, '--ballot', choices);
  });
  for (const ballot of sealed) add('Ballot', ballot);
  add('EndBallots');

  add('EncryptedTally', tool('election', 'compute-encrypted-tally'));
  for (const at of keys.keys()) add('Shuffle', tool('election', 'shuffle', `--trustee-id=${at + 1}`));
  add('EndShuffles');
  for (const [at, key] of keys.entries()) {
    const secret = key.replace(/pubkey$/, 'privkey');
    add('PartialDecryption', tool('election', 'decrypt', '--privkey', secret, `--trustee-id=${at + 1}`));
  }
  add('Result', tool('election', 'compute-result'));
}

/** The CPU time of `election verify`, and what the archive that it passed holds. The count is not timed. */
export function verifyElection(dir: string): { seconds: number; opened: Ranks[]; winners: number[] } {
  const { seconds } = timeCommand(TOOL, 'election', 'verify', '--dir', dir);
  const [archive] = filesEnding(dir, '.bel');
  // The last member is the event, and the one before it its data.
  const [result] = run('tar', ['-tf', archive]).trim().split('\n').slice(-2);
  const [opened] = JSON.parse(run('tar', ['-xOf', archive, result])).result;
  const count = run(TOOL, ['method', 'schulze', '--blank-allowed', 'true'], dir, JSON.stringify(opened));
  return { seconds, opened, winners: JSON.parse(count).winners[0] };
}
