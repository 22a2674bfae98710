import { statSync } from 'node:fs';
import { load } from 'ostraka';
import { backUp, restore as restoreFolder } from '../service/backup.ts';
import { badInput, type Command, relayFolder } from './command.ts';

export const backup: Command = {
  usage: 'OUT --dir D',
  summary: "Copy a relay's database, keys and settings into one new file. The relay may be running.",
  options: { dir: { type: 'string' } },
  positionals: 1,
  async run(args) {
    const [out, dir] = [args.positionals[0], relayFolder(args)];
    if (!out) throw badInput('the name of the file to write is empty');
    await load();
    await backUp(dir, out);
    const bytes = statSync(out).size;
    args.print(
      { backup: out, bytes },
      `Wrote ${bytes} bytes to ${out}. It holds the relay's keys and shares, unencrypted.`,
    );
  },
};

export const restore: Command = {
  usage: 'BACKUP --dir D [--vote-at-once]',
  summary:
    'Put a backup into a folder that has no database. Make sure that the old relay has stopped for good.',
  options: { dir: { type: 'string' }, 'vote-at-once': { type: 'boolean' } },
  positionals: 1,
  async run(args) {
    const [dir, voteAtOnce] = [relayFolder(args), Boolean(args.values['vote-at-once'])];
    await load();
    const files = await restoreFolder(args.positionals[0] ?? '', dir, voteAtOnce);
    const outlook = voteAtOnce
      ? 'It may contradict votes that it has forgotten.'
      : 'It will catch up, and abstain until the others have decided all that it may have voted on.';
    args.print(
      { dir, files, voteAtOnce },
      `Wrote ${files.join(', ')} in ${dir}. Start the relay. ${outlook}`,
    );
  },
};
