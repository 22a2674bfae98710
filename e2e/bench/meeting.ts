/** A motion in a large meeting: headless voters, each with connections of its own, on four local relays. */
import { setMaxListeners } from 'node:events';
import { connect, type Network, type Participant } from 'ostraka';
import { sleep } from 'ostraka/transport';
import { choice, startTestnet, type TestnetOptions, YES_NO } from '../support/testnet.ts';

const VOTERS = 300;
/** So many arrive and vote at a time, since one thread plays them all. */
const AT_ONCE = 30;

async function inTurns<T>(all: T[], act: (each: T, at: number) => Promise<void>): Promise<void> {
  const queue = all.entries();
  const work = async (): Promise<void> => {
    for (const [at, each] of queue) await act(each, at);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

/** `seconds` is from the deadline until the chair's client has counted. */
export async function meeting(timing: TestnetOptions = {}): Promise<Record<string, number>> {
  setMaxListeners(4 * VOTERS);
  await using stack = new AsyncDisposableStack();
  const net = stack.adopt(await startTestnet(timing), (started) => started.stop());
  const register = net.organiser.planRegister({ title: 'Meeting', members: VOTERS });
  await net.organiser.open(register);
  const roll = { plan: register, names: [] };
  const plan = net.organiser.planMeeting(roll, { title: 'Meeting' });
  const chair = await net.organiser.preside(plan);
  await chair.convene();
  await chair.give({ type: 'arrange', roll });
  await chair.give({ type: 'open' });

  // They share one reading of the log, which would otherwise be this thread's main work.
  const members: Participant[] = [];
  const openedAt = Date.now();
  await inTurns(register.secrets, async (secret) => {
    const member = await net.client.participant({ meeting: plan.id, secret });
    members.push(member);
    await member.checkIn();
  });
  const arrivedAt = Date.now();
  await chair.give({ type: 'motion', form: YES_NO, seconds: 3_600 });
  const putAt = Date.now();
  const business = (await (await net.client.meeting(plan.id)).status()).items[0]?.business;
  if (business?.type !== 'poll') throw new Error('the motion is not on the log');

  const clients: Network[] = [];
  stack.defer(async () => void (await Promise.all(clients.map((client) => client.close()))));
  await inTurns(members, async ({ state }, at) => {
    const client = await connect({ from: net.url, network: net.local.id });
    clients.push(client);
    const voter = await client.voter({ poll: business.poll, secret: state.votes[0]?.[0]?.secret ?? '' });
    await voter.cast(choice(at % 3)).finally(() => voter.close());
  });

  const poll = net.client.poll(business.poll);
  await net.organiser.close(business.poll);
  let finalAt = 0;
  for (let status = await poll.status(); status.stage !== 'closed'; status = await poll.status()) {
    if (status.stage === 'counting') finalAt ||= Date.now();
    await sleep(100);
  }
  const { tally } = await poll.result();
  const [countedAt, { closesAt }] = [Date.now(), await poll.status()];
  if (tally.ballots !== VOTERS) throw new Error(`${tally.ballots} of ${VOTERS} ballots were counted`);
  return {
    voters: VOTERS,
    checkInSeconds: (arrivedAt - openedAt) / 1_000,
    puttingSeconds: (putAt - arrivedAt) / 1_000,
    seconds: (countedAt - closesAt) / 1_000,
    closingSeconds: (finalAt - closesAt) / 1_000,
  };
}
