/** A poll for a newcomer to try. Simulated voters have cast their ballots, and the newcomer's closes it. */
import { randomInt } from 'node:crypto';
import { connect, type Form, type Network, type PollPlan } from 'ostraka';
import type { LocalNetwork } from './network.ts';

const SIMULATED = 5;
const OPEN_MILLIS = 3_600_000;
const OPTIONS = ['In the park', 'By the lake', 'On the hill'];
const FORM: Form = {
  title: 'A sample poll',
  description: `${SIMULATED} simulated voters choose at random. The poll closes by itself once you have voted too.`,
  questions: [
    { prompt: 'Where shall we have the picnic?', kind: { type: 'one', options: OPTIONS, seats: 1 } },
  ],
};

/** Holds one at a time, so that asking again and again opens no more. */
export class Sample {
  readonly #local: LocalNetwork;
  readonly #base: string;
  #current: Promise<string> | undefined;
  #client: Network | undefined;

  constructor(local: LocalNetwork, base: string) {
    this.#local = local;
    this.#base = base;
  }

  /** The newcomer's voting link. */
  link(): Promise<string> {
    this.#current ??= this.#open().catch((error: unknown) => {
      this.#current = undefined;
      throw error;
    });
    return this.#current;
  }

  async stop(): Promise<void> {
    await this.#client?.close();
  }

  async #open(): Promise<string> {
    this.#client ??= await connect({ from: this.#local.directory, network: this.#local.id });
    const organiser = this.#client.organiser(this.#local.organiser);
    const plan = organiser.plan({ form: FORM, voters: 1 + SIMULATED, closesAt: Date.now() + OPEN_MILLIS });
    await organiser.open(plan);
    void this.#hold(this.#client, plan);
    return organiser.links(plan, this.#base)[0] ?? '';
  }

  async #hold(client: Network, { id, secrets }: PollPlan): Promise<void> {
    const vote = async (secret: string): Promise<void> => {
      const voter = await client.voter({ poll: id, secret });
      await voter
        .cast([{ type: 'choice', options: [randomInt(OPTIONS.length)] }])
        .finally(() => voter.close());
    };
    const votes = await Promise.allSettled(secrets.slice(1).map(vote));
    const cast = votes.filter(({ status }) => status === 'fulfilled').length;
    const unwatch = client.poll(id).watch((status) => {
      if (!status || (status.stage === 'open' && status.voted <= cast)) return;
      unwatch();
      this.#current = undefined;
      // Failing that, it closes at its deadline.
      client
        .organiser(this.#local.organiser)
        .close(id)
        .catch(() => undefined);
    });
  }
}
