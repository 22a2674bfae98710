/** How long the log waits for a block, and a voter for a receipt, while many pages are open and idle. */
import { setMaxListeners } from 'node:events';
import { loadavg } from 'node:os';
import { connect, isTransient, type Network } from 'ostraka';
import { sleep } from 'ostraka/transport';
import { choice, startTestnet, type Testnet } from '../support/testnet.ts';
import { rounded } from './measure.ts';

const VOTERS = 200;
/** Each checks every block's seal, and one for each voter would take a core from the relays. */
const CONNECTIONS = 20;
const SECONDS = 60;

async function untilDone<T>(task: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await task();
    } catch (error) {
      if (!isTransient(error)) throw error;
      await sleep(500);
    }
  }
}

/** By the blocks' own times, so that a busy observer adds nothing. */
async function longestGap({ local }: Testnet, first: number, last: number): Promise<number> {
  const times: number[] = [];
  for (let round = first; round <= last; round++)
    times.push((await (await fetch(`${local.relays[0]?.url}/beacon/${round}`)).json()).time);
  return Math.max(...times.slice(1).map((time, at) => time - (times[at] ?? time)));
}

export async function crowd(): Promise<Record<string, number>> {
  setMaxListeners(4 * VOTERS);
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet(), (started) => started.stop());
  const { id, secrets } = await net.openPoll(VOTERS);
  const round = async (): Promise<number> => (await net.local.relays[0]?.health())?.round ?? round();
  const first = await round();

  const clients: Network[] = [];
  while (clients.length < CONNECTIONS)
    clients.push(stack.adopt(await connect({ from: net.url, network: net.local.id }), (it) => it.close()));
  const voters = await Promise.all(
    clients.flatMap((client, count) =>
      secrets
        .filter((_, at) => at % CONNECTIONS === count)
        .map((secret) => untilDone(() => client.voter({ poll: id, secret }))),
    ),
  );
  await sleep(SECONDS * 1_000);
  const [began, loadAverage] = [performance.now(), loadavg()[0] ?? Number.NaN];
  await untilDone(async () => voters[0]?.cast(choice(0)));
  const receiptSeconds = (performance.now() - began) / 1_000;
  for (const voter of voters) voter.close();

  const last = await round();
  const healths = await Promise.all(net.local.relays.map((relay) => relay.health()));
  return rounded({
    voters: VOTERS,
    blocks: last - first,
    longestGapSeconds: (await longestGap(net, first, last)) / 1_000,
    receiptSeconds,
    shedPackets: healths.reduce((sum, health) => sum + (health?.shedPackets ?? 0), 0),
    loadAverage,
  });
}
