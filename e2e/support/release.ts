/** The code of another built checkout, such as an earlier release. */
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { start } from './cli.ts';

export type Release = ReturnType<typeof releaseIn>;

export function releaseIn(root: string) {
  // Node's own loader, so that the name `ostraka` in those files means that checkout.
  const from = createRequire(join(root, 'package.json'));
  return {
    library: from('ostraka') as typeof import('ostraka'),

    /** An entry point of its package, or a path from its root. */
    module: from,

    /** Runs its command with `--json`, and fails unless that succeeds. */
    async ostraka(...args: string[]) {
      const command = ['--disable-warning=ExperimentalWarning', join(root, 'relay/src/cli.ts')];
      const { status, stdout, stderr } = await start(process.execPath, [...command, ...args, '--json']).ended;
      if (status !== 0) throw new Error(`ostraka ${args.join(' ')}: ${stderr}${stdout}`);
      return JSON.parse(stdout);
    },
  };
}
