import { runRelay } from '../service/relay.ts';
import { aborted, badInput, type Command, text } from './command.ts';

export const command: Command = {
  usage: '--dir D',
  summary: 'Run the one relay whose folder is D.',
  options: { dir: { type: 'string' } },
  positionals: 0,
  async run(args) {
    const dir = text(args, 'dir');
    if (!dir) throw badInput("--dir must name the relay's folder");
    await runRelay(dir, aborted(args.signal));
  },
};
