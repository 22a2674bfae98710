import { messageOf } from 'ostraka/transport';
import { log } from '../service/log.ts';
import { runRelay } from '../service/relay.ts';
import { type Command, relayFolder } from './command.ts';

export const command: Command = {
  usage: '--dir D',
  summary: 'Run the one relay whose folder is D.',
  options: { dir: { type: 'string' } },
  positionals: 0,
  async run(args) {
    await runRelay(relayFolder(args), args.signal).catch((error: unknown) => {
      log('error', 'failed', { cause: messageOf(error) });
      throw error;
    });
  },
};
