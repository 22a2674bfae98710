/** A real mailer makes the links of the largest poll, checks them on the log of four relays, and queues them. */
import { readFileSync, rmSync, statSync } from 'node:fs';
import { loadavg } from 'node:os';
import { join } from 'node:path';
import { scopeOf } from 'ostraka';
import { LocalNetwork } from '../../relay/src/local/network.ts';
import { refusal, startMailServer } from '../support/mail.ts';
import { mailerProcess } from '../support/mailer.ts';
import { scratchFolder, YES_NO } from '../support/testnet.ts';
import { rounded } from './measure.ts';

const LINKS = Number(process.env.OSTRAKA_BENCH_LINKS ?? 100_000);
const TICKS_PER_SECOND = 100;

/** From Linux's `/proc`. */
function usageOf(pid: number | undefined): { cpuSeconds: number; peakMegabytes: number } {
  const [user = '', system = ''] = readFileSync(`/proc/${pid}/stat`, 'utf8')
    .split(') ')[1]
    .split(' ')
    .slice(11);
  const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return {
    cpuSeconds: (Number(user) + Number(system)) / TICKS_PER_SECOND,
    peakMegabytes: (Number(peak) * 1_024) / 1e6,
  };
}

export async function mailer(): Promise<Record<string, number>> {
  await using stack = new AsyncDisposableStack();
  const dir = stack.adopt(scratchFolder(), (it) => rmSync(it, { recursive: true, force: true }));
  const local = stack.adopt(await LocalNetwork.start(dir), (it) => it.stop());
  const smtp = stack.adopt(await startMailServer(), async (it) => void (await it.stop()));
  // So that the whole queue stays.
  smtp.rules.onRecipient = () => refusal(550, '5.4.5 Daily sending limit exceeded');
  const service = await mailerProcess(local, smtp.url);
  stack.defer(async () => void (await Promise.all([service.stop(), service.client.close()])));
  await service.start();

  const organiser = service.client.organiser(local.organiser);
  const client = organiser.mailer;
  const seconds = { makeKeys: 0, vouch: 0, attach: 0, send: 0, open: 0 };
  const timed = async <T>(step: keyof typeof seconds, task: () => Promise<T>): Promise<T> => {
    process.stderr.write(`${step}\n`);
    const began = performance.now();
    const result = await task();
    seconds[step] += (performance.now() - began) / 1_000;
    return result;
  };
  // Planning also checks each key's proof on the organiser's device, which is no work of the mailer's.
  const { prototype } = client.constructor;
  for (const step of ['makeKeys', 'vouch'] as const) {
    const call = prototype[step];
    prototype[step] = (...args: unknown[]) => timed(step, () => call.apply(client, args));
  }

  const people = Array.from({ length: LINKS }, (_, at) => ({
    name: `Member ${at}`,
    email: `member${at}@example.org`,
  }));
  const { plan } = await organiser.planMailed({ form: YES_NO, closesAt: Date.now() + 86_400_000 }, people);
  await timed('open', () => organiser.open(plan));
  const scope = scopeOf(plan);
  await timed('attach', () =>
    client.attach(scope, { poll: plan.id }, { language: 'en', contact: 'The secretary' }),
  );
  await timed('send', () => client.send(scope));
  const queued = (await client.deliveries(scope)).filter(({ state }) => state === 'waiting').length;
  if (queued !== LINKS) throw new Error(`${queued} of ${LINKS} links were queued`);
  return rounded({
    links: queued,
    seconds: seconds.makeKeys + seconds.vouch + seconds.attach + seconds.send,
    makeSeconds: seconds.makeKeys + seconds.vouch,
    checkSeconds: seconds.attach,
    queueSeconds: seconds.send,
    ...usageOf(service.pid()),
    databaseMegabytes: statSync(join(service.dir, 'mailer.sqlite')).size / 1e6,
    openPollSeconds: seconds.open,
    loadAverage: loadavg()[0] ?? Number.NaN,
  });
}
