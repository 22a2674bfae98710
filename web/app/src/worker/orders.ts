/** Finds out what became of an organiser's orders. */
import { isPollPlan, isUnsettled, type Network, type Organiser } from 'ostraka';
import { sleep } from 'ostraka/transport';
import { explained, failureOf, refusal } from '../failure.ts';
import type { GivenOrder, Order } from '../organiser/order.ts';
import type { Reason } from '../reasons.ts';
import { forgetOrder, loadRoll, type Owner } from '../storage/organiser.ts';
import { deadlineFault } from './boards.ts';
import type { Chairing } from './chairing.ts';

/** An older order is only looked for, so that opening a page days later does not close a poll. */
const RESEND_MILLIS = 600_000;
/** Under rules 2, an order of this age has outlived the last copy that was sent. */
const EXPIRED_MILLIS = RESEND_MILLIS + 300_000;
/** In this many periods a running log takes an order that the relays still hold. */
const HELD_PERIODS = 10;

export class Orders {
  readonly #network: Network;
  readonly #organiser: Organiser;
  readonly #owner: Owner;
  readonly #meetings: Chairing;
  readonly #open: (id: string) => Promise<void>;
  readonly #settling = new Map<string, Promise<void>>();

  /** `open` publishes a saved poll. */
  constructor(
    network: Network,
    organiser: Organiser,
    owner: Owner,
    meetings: Chairing,
    open: (id: string) => Promise<void>,
  ) {
    this.#network = network;
    this.#organiser = organiser;
    this.#owner = owner;
    this.#meetings = meetings;
    this.#open = open;
  }

  /**
   * Resolves when the log shows the order that is kept with `id`, through any outage. One that fails stays
   * kept, for a page to report. Where there are officials, the log shows only its proposal, and has the rest of its course.
   */
  settle(id: string, given: GivenOrder): Promise<void> {
    const key = `${id}/${given.givenAt}`;
    const settling =
      this.#settling.get(key) ??
      this.#pursue(given)
        .then(() => forgetOrder(this.#owner, id, given))
        .finally(() => this.#settling.delete(key));
    this.#settling.set(key, settling);
    return settling;
  }

  async #pursue({ order, givenAt }: GivenOrder): Promise<void> {
    for (let misses = 0; misses < HELD_PERIODS; await sleep(this.#network.period)) {
      try {
        // A motion has a deadline of its own.
        if (order.type === 'put' || Math.abs(Date.now() - givenAt) < RESEND_MILLIS)
          return await explained(this.#send(order), () => this.#faultOf(order));
        if (await this.#isLogged(order)) return;
        misses += 1;
      } catch (error) {
        if (!isUnsettled(error)) throw error;
        misses = 0;
      }
    }
    if (this.#network.rules > 1 && 'poll' in order && Date.now() - givenAt > EXPIRED_MILLIS)
      throw refusal('refused', 'the order expired before it was logged, so it has no effect; give it again', {
        type: 'expired',
      });
    throw refusal(
      'timeout',
      'the relays’ log does not show it, and this page has stopped sending it. Give the order again if you still want it',
      { type: 'stopped-sending' },
    );
  }

  async #send(order: Order): Promise<void> {
    if (order.type === 'act') await this.#organiser.chair(order.room).send(order.act);
    else if (order.type === 'meeting') await this.#meetings.send(order.meeting, order.prepared);
    else if (order.type === 'extend') await this.#organiser.extend(order.poll, order.closesAt);
    else if (order.type === 'put') await this.#put(order.poll);
    else await this.#organiser[order.type](order.poll);
  }

  async #put(motion: string): Promise<void> {
    await this.#open(motion).catch(async (error: unknown) => {
      const plan = (await loadRoll(this.#owner, motion))?.plan;
      const isOver = plan && isPollPlan(plan) && plan.closesAt <= this.#network.now();
      if (isOver && failureOf(error).code === 'refused')
        throw refusal('refused', 'its time to vote ran out before the relays took it. Put it again', {
          type: 'motion-lapsed',
        });
      throw error;
    });
  }

  /** Why the relays refused it, if the poll's state shows that. */
  async #faultOf(order: Order): Promise<Reason | undefined> {
    if (!('poll' in order) || order.type === 'put') return undefined;
    return deadlineFault(this.#network, order.poll, order.type === 'extend' ? order.closesAt : undefined);
  }

  async #isLogged(order: Order): Promise<boolean> {
    if (order.type === 'act') return this.#organiser.chair(order.room).isLogged(order.act);
    if (order.type === 'meeting') return this.#meetings.isLogged(order.meeting, order.prepared);
    const { stage, extensions, board } = await this.#network.poll(order.poll).status();
    if (board && (await this.#isProposed(order))) return true;
    if (order.type === 'extend') return extensions.some(({ to }) => to === order.closesAt);
    return order.type === 'cancel' ? stage === 'cancelled' : stage !== 'open' && stage !== 'scheduled';
  }

  async #isProposed(order: Extract<Order, { poll: string }>): Promise<boolean> {
    const { waiting } = await (await this.#network.board(order.poll)).status();
    return waiting.some(({ measure, isOrganisers }) => {
      if (!isOrganisers || !('poll' in measure) || measure.poll !== order.poll) return false;
      if (measure.type === 'extend') return order.type === 'extend' && order.closesAt === measure.closesAt;
      return order.type === (measure.type === 'end' ? 'close' : 'cancel');
    });
  }
}
