/** `ostraka mailer` as a process of its own, which a local network's second relay admits. */
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { connect } from 'ostraka';
import { sleep } from 'ostraka/transport';
import { freePort, HOST } from '../../relay/src/local/folder.ts';
import type { LocalNetwork } from '../../relay/src/local/network.ts';
import type { MailerHealth } from '../../relay/src/mailer/health.ts';
import { ostraka, start } from './cli.ts';

const CLI = fileURLToPath(new URL('../../relay/src/cli.ts', import.meta.url));
const RELAY = 1;

export const PAGES = 'https://vote.example.org/';

export async function mailerProcess(local: LocalNetwork, smtp: string) {
  const [dir, port] = [join(local.dir, 'own-mailer'), await freePort()];
  const place = ['--dir', dir, '--network', join(local.dir, 'network.json')];
  const [url, { key }] = [`http://${HOST}:${port}/`, (await ostraka('mailer', 'key', ...place)).json];
  await ostraka('mailer', 'admit', key, '--url', url, '--dir', local.relays[RELAY].folder);
  const client = await connect({
    from: { ...local.directory, mailer: { url, key, relay: RELAY } },
    network: local.id,
  });
  const runs: ReturnType<typeof start>[] = [];
  const args = [
    'mailer',
    ...place,
    '--pages',
    PAGES,
    '--port',
    `${port}`,
    '--from',
    'Votes <votes@example.org>',
  ];
  const health = (): Promise<MailerHealth | undefined> =>
    fetch(`${url}health`).then(
      (response) => response.json(),
      () => undefined,
    );
  return {
    dir,
    url,
    key,
    args,
    client,
    health,
    pid: () => runs.at(-1)?.child.pid,
    /** All that it has ever printed. */
    output: () => runs.map(({ output }) => output.stdout + output.stderr).join(''),

    async start(...more: string[]) {
      const env = { ...process.env, OSTRAKA_SMTP: smtp };
      const run = start(process.execPath, ['--disable-warning=ExperimentalWarning', CLI, ...args, ...more], {
        env,
      });
      runs.push(run);
      while (!(await health())?.ready) {
        if (run.child.exitCode !== null) throw new Error(`the mailer stopped: ${run.output.stderr}`);
        await sleep(200);
      }
    },

    async stop(signal: NodeJS.Signals = 'SIGTERM') {
      runs.at(-1)?.child.kill(signal);
      return (await runs.at(-1)?.ended)?.status;
    },
  };
}
