/** The mailer's operator's commands. The service is loaded only by them. */
import { statSync } from 'node:fs';
import { isIP } from 'node:net';
import { load } from 'ostraka';
import { aborted } from 'ostraka/transport';
import { SMTP_VARIABLE } from '../mail/smtp.ts';
import { DEFAULT_PACE } from '../mailer/limits.ts';
import { log } from '../service/log.ts';
import { type Arguments, badInput, type Command, integer, required, text } from './command.ts';

const [HOST, PORT] = ['127.0.0.1', 8702];
const STRING = { type: 'string' } as const;

const folder = (args: Arguments): string => required(args, 'dir', "name the mailer's own folder");
const directory = (args: Arguments): string =>
  required(args, 'network', 'be the path or the address of network.json');

export const run: Command = {
  usage:
    '--dir D --network FILE|URL --pages URL [--from SENDER] [--host H] [--port N] [--proxy IP,…] [--per-day N] [--per-minute N] [--retry-seconds N]',
  summary: `Run the service that makes voters' links and mails them, through the server in $${SMTP_VARIABLE}.`,
  options: {
    dir: STRING,
    network: STRING,
    pages: STRING,
    from: STRING,
    host: STRING,
    port: STRING,
    proxy: STRING,
    'per-day': STRING,
    'per-minute': STRING,
    'retry-seconds': STRING,
  },
  positionals: 0,
  async run(args) {
    const [host, smtp] = [text(args, 'host') ?? HOST, process.env[SMTP_VARIABLE] || undefined];
    const proxies = text(args, 'proxy')?.split(',') ?? [];
    if (!proxies.every(isIP)) throw badInput('--proxy must be IP addresses, with commas between them');
    const { startMailer } = await import('../mailer/service.ts');
    const mailer = await startMailer({
      dir: folder(args),
      directory: directory(args),
      pages: required(args, 'pages', "be the address of the network's pages"),
      host,
      port: integer(args, 'port', 1, 65_535) ?? PORT,
      smtp,
      proxies,
      from: text(args, 'from'),
      pace: {
        perDay: integer(args, 'per-day', 1, 10_000_000) ?? DEFAULT_PACE.perDay,
        perMinute: integer(args, 'per-minute', 1, 60_000) ?? DEFAULT_PACE.perMinute,
        retrySeconds: integer(args, 'retry-seconds', 1, 3_600) ?? DEFAULT_PACE.retrySeconds,
      },
    });
    const url = `http://${host.includes(':') ? `[${host}]` : host}:${mailer.port}/`;
    const inbox = smtp ? undefined : `${url}inbox`;
    const where = inbox ? `${SMTP_VARIABLE} is not set, so no mail is sent. It lands at ${inbox}` : '';
    args.print(
      { key: mailer.key, url, inbox },
      `The mailer ${mailer.key} listens at ${url}\n${where}`.trim(),
    );
    log('info', 'started', { port: mailer.port });
    const failure = await Promise.race([mailer.failed, aborted(args.signal)]);
    await mailer.stop();
    if (failure) throw failure;
    log('info', 'stopped');
  },
};

export const key: Command = {
  usage: '--dir D --network FILE|URL',
  summary: "Show a mailer's public key, for a relay's operator to admit. It is made if D has none.",
  options: { dir: STRING, network: STRING },
  positionals: 0,
  async run(args) {
    const [dir, place] = [folder(args), directory(args)];
    const [{ mailerKey, networkOf }] = await Promise.all([import('../mailer/service.ts'), load()]);
    const network = await networkOf(place);
    const key = await mailerKey(dir, network);
    args.print(
      { network, key },
      `On the network ${network}, a relay's operator runs:\n\n  ostraka mailer admit ${key}`,
    );
  },
};

export const backup: Command = {
  usage: 'OUT --dir D',
  summary: "Copy a mailer's database and key into one new file. The mailer may be running.",
  options: { dir: STRING },
  positionals: 1,
  async run(args) {
    const [out, dir] = [args.positionals[0], folder(args)];
    if (!out) throw badInput('the name of the file to write is empty');
    const [{ backUpMailer }] = await Promise.all([import('../mailer/backup.ts'), load()]);
    await backUpMailer(dir, out);
    const bytes = statSync(out).size;
    args.print(
      { backup: out, bytes },
      `Wrote ${bytes} bytes to ${out}. It holds members' addresses and links, unencrypted: whoever reads it can vote.`,
    );
  },
};

export const restore: Command = {
  usage: 'BACKUP --dir D',
  summary:
    "Put a mailer's backup into a folder that has no database. The old mailer must have stopped for good.",
  options: { dir: STRING },
  positionals: 1,
  async run(args) {
    const dir = folder(args);
    const [{ restoreMailer }] = await Promise.all([import('../mailer/backup.ts'), load()]);
    await restoreMailer(args.positionals[0] ?? '', dir);
    args.print(
      { dir },
      `Restored ${dir}. Start the mailer. Links that waited at the time of the backup will be mailed again.`,
    );
  },
};
