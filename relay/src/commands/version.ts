import { knownRules, load } from 'ostraka/core';
import { RELEASE } from '../layout.ts';
import type { Command } from './command.ts';

export const command: Command = {
  usage: '',
  summary: 'Show this release, and the highest version of the rules that it knows.',
  options: {},
  positionals: 0,
  async run(args) {
    await load();
    const rules = knownRules();
    args.print(
      { version: RELEASE, rules },
      `ostraka ${RELEASE}, which knows the rules up to version ${rules}`,
    );
  },
};
