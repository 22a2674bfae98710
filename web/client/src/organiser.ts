import {
  Commission,
  invite,
  type Link,
  limits,
  Opening,
  type PollTerms,
  planDraw,
  planRegister,
  provenKey,
  publicKey,
  RoomOpening,
  roomLimits,
} from './core.ts';
import { Draw } from './draw.ts';
import { roundFor } from './draw-time.ts';
import { OstrakaError } from './errors.ts';
import { type Membership, personAt } from './membership.ts';
import type { Network } from './network.ts';
import { commission, LastOrder } from './orders.ts';
import {
  type DrawRequest,
  isPollPlan,
  isRegisterPlan,
  isRoomPlan,
  issue,
  type Plan,
  type PollPlan,
  type PollRequest,
  type RegisterPlan,
  type RegisterPollRequest,
  type RegisterRequest,
  type RoomPlan,
  type RoomRequest,
  withQuorum,
} from './plans.ts';
import type { Relays } from './relays.ts';
import { linkAt, peopleOf, type Roll } from './roll.ts';
import { Chair } from './room/chair.ts';
import { fetchRound } from './rounds.ts';
import { randomHex } from './util.ts';

/** A motion's clock starts when it is planned, and members see it about this many periods later. */
const MOTION_DELAY_PERIODS = 3;
const MOTION_SECONDS = { least: 10, most: 3_600 };

/** Opens polls, registers and meetings and makes draws, with a key that some relay has admitted. */
export class Organiser {
  readonly publicKey: string;
  readonly #relays: Relays;
  readonly #secret: string;
  readonly #network: Network;
  readonly #lastDraw = new LastOrder<Draw>();

  constructor(relays: Relays, secret: string, network: Network) {
    this.#network = network;
    this.#relays = relays;
    this.#secret = secret;
    this.publicKey = publicKey(relays.info.id, secret);
  }

  /** Makes the voters' keys and checks the poll. Nothing is sent: save the plan, then open it. */
  plan({ voters, form, quorum, ...request }: PollRequest): PollPlan {
    const { minVoters, maxVoters } = limits();
    const secrets = issue(voters, minVoters, maxVoters, 'poll', 'voters');
    return this.#planned({ ...request, form: withQuorum(form, quorum, secrets.length), secrets });
  }

  /**
   * Like {@link plan}, for a register's members as they are now: of an enrolled register, those who have enrolled.
   * Their standing links lead to it, and its plan holds no secret.
   */
  async planFor(roll: Membership, { form, quorum, ...times }: RegisterPollRequest): Promise<Roll<PollPlan>> {
    const all = await this.keysOf(roll.plan);
    const places = [...all.keys()].filter((at) => all[at]);
    if (places.length < limits().minVoters)
      throw new OstrakaError('invalid-input', `a poll needs ${limits().minVoters} members who have enrolled`);
    const plan = this.#planned({
      ...('seconds' in times ? this.#motionTimes(times.seconds) : times),
      form: withQuorum(form, quorum, all.length),
      register: roll.plan.id,
      secrets: [],
      keys: places.map((at) => all[at] ?? ''),
    });
    return { plan, ...peopleOf(places.map((at) => personAt(roll, at))) };
  }

  /** Resolves when the log shows it. After a failure, calling it again goes on where it stopped. */
  async open(plan: Plan, onProgress?: (done: number, steps: number) => void): Promise<void> {
    if (isRoomPlan(plan)) return void (await this.openRoom(plan));
    const { view } = this.#relays;
    if (isRegisterPlan(plan)) {
      checkUnaltered(plan, planRegister(view, this.#secret, plan));
      return commission(this.#relays, [Commission.register(view, this.#secret, plan)], onProgress);
    }
    const opening = new Opening(view, this.#secret, plan);
    try {
      checkUnaltered(plan, opening.id());
      await commission(this.#relays, opening.commissions(), onProgress);
    } finally {
      opening.free();
    }
  }

  /** Brings the deadline forward to now. The poll closes once the mix has drained. */
  async close(poll: string): Promise<void> {
    await commission(this.#relays, [Commission.end(this.#relays.view, this.#secret, poll)]);
  }

  /** Moves the deadline back, before it has passed. Voters and the record show it. */
  async extend(poll: string, closesAt: number): Promise<void> {
    await commission(this.#relays, [Commission.extend(this.#relays.view, this.#secret, poll, closesAt)]);
  }

  /** Before the deadline. Honest relays never open its ballots. */
  async cancel(poll: string): Promise<void> {
    await commission(this.#relays, [Commission.cancel(this.#relays.view, this.#secret, poll)]);
  }

  /** Each person's link to the pages at `base`, in the order of the plan's secrets. */
  links(plan: Plan, base: string | URL): string[] {
    const { network, id } = plan;
    const linkOf = (secret: string): Link => {
      if (isPollPlan(plan)) return { role: 'voter', network, poll: id, secret };
      if (isRoomPlan(plan)) return { role: 'member', network, room: id, secret };
      if (!plan.isEnrolled) return { role: 'standing', network, register: id, secret };
      const pass = invite(this.#relays.view, this.#secret, id, secret);
      return { role: 'invitation', network, register: id, secret, pass };
    };
    return plan.secrets.map((secret) => linkAt(base, linkOf(secret)));
  }

  /** Which of the plan's voters, counting from 0, hold these public keys. */
  identify(plan: PollPlan, keys: string[]): number[] {
    if (keys.length === 0) return [];
    const all =
      plan.keys?.map((key) => key.slice(0, 64)) ?? plan.secrets.map((it) => publicKey(plan.network, it));
    const wanted = new Set(keys);
    return [...all.keys()].filter((at) => wanted.has(all[at] ?? ''));
  }

  /** Makes the members' secrets and checks the register. Nothing is sent: save the plan, then open it. */
  planRegister({ title, members, isEnrolled = false }: RegisterRequest): RegisterPlan {
    const { minVoters, maxVoters } = limits();
    const secrets = issue(members, minVoters, maxVoters, 'register', 'members');
    const terms = { title, isEnrolled, nonce: randomHex(16) };
    const id = planRegister(this.#relays.view, this.#secret, terms);
    return { version: 1, network: this.#relays.info.id, id, ...terms, secrets, changes: [] };
  }

  /** Each member's voting key, if they have one yet. Two invitations that name one key give it one vote. */
  async keysOf({ id, network, isEnrolled, secrets }: RegisterPlan): Promise<(string | undefined)[]> {
    if (!isEnrolled) return secrets.map((secret) => provenKey(this.#relays.view, secret));
    const enrolments = await this.#network.register(id).enrolments();
    const [named, seen] = [new Map(enrolments.map(({ guest, key }) => [guest, key])), new Set<string>()];
    return secrets.map((secret) => {
      const key = named.get(publicKey(network, secret));
      if (!key || seen.has(key.slice(0, 64))) return undefined;
      seen.add(key.slice(0, 64));
      return key;
    });
  }

  /**
   * Resolves when the log shows the draw. Only its link holds the names, so keep that, and publish it before
   * the round. Each call makes a new draw, unless it repeats one that ended in `timeout`.
   */
  draw(request: DrawRequest): Promise<Draw> {
    const send = (draw: Draw): Promise<Draw> => this.openDraw(draw.fragment).then(() => draw);
    return this.#lastDraw.give(request, () => this.planDraw(request), send);
  }

  /** The first half of {@link draw}. Nothing is sent: save its fragment, then open it at once. */
  async planDraw({ title = '', entrants, winners, when }: DrawRequest): Promise<Draw> {
    const { view, info } = this.#relays;
    const count = winners === 'all' ? entrants.length : winners;
    if (winners !== 'all' && !(Number.isInteger(count) && count >= 1 && count <= entrants.length)) {
      throw new OstrakaError(
        'invalid-input',
        `the number of winners must be from 1 to ${entrants.length}, the number of entrants`,
      );
    }
    const round = roundFor(when, await fetchRound(this.#relays), info, Date.now());
    const fragment = planDraw(view, this.#secret, { title, entrants, winners: count, round });
    return new Draw(this.#relays, fragment);
  }

  /** Resolves when the log shows the draw. Calling it again makes no second one. */
  async openDraw(fragment: string): Promise<void> {
    await commission(this.#relays, [Commission.draw(this.#relays.view, this.#secret, fragment)]);
  }

  /** Makes the members' keys and checks the meeting. Nothing is sent: save the plan, then open it. */
  planRoom({ title, members }: RoomRequest): RoomPlan {
    const { minSeats, maxMembers } = roomLimits();
    const terms = {
      title,
      secrets: issue(members, minSeats, maxMembers, 'meeting', 'members'),
      nonce: randomHex(16),
    };
    const opening = new RoomOpening(this.#relays.view, this.#secret, terms);
    try {
      const [network, numbers] = [this.#relays.info.id, [...opening.numbers()]];
      return { version: 1, network, id: opening.id(), numbers, ...terms };
    } finally {
      opening.free();
    }
  }

  /** Resolves when the log shows the meeting. After a failure, calling it again goes on where it stopped. */
  async openRoom(plan: RoomPlan): Promise<Chair> {
    const opening = new RoomOpening(this.#relays.view, this.#secret, plan);
    try {
      checkUnaltered(plan, opening.id());
      await commission(this.#relays, opening.commissions());
      const chair = this.chair(plan.id);
      await chair.post(opening.posting());
      return chair;
    } finally {
      opening.free();
    }
  }

  /** Of a meeting that this organiser has opened. */
  chair(room: string): Chair {
    return new Chair(this.#relays, this.#network.room(room), this.#secret);
  }

  #planned(request: Omit<PollTerms, 'nonce'>): PollPlan {
    const terms = { ...request, nonce: randomHex(16) };
    const opening = new Opening(this.#relays.view, this.#secret, terms);
    try {
      opening.check(this.#relays.view, Date.now());
      return { version: 1, network: this.#relays.info.id, id: opening.id(), ...terms };
    } finally {
      opening.free();
    }
  }

  #motionTimes(seconds: number): Pick<PollTerms, 'closesAt' | 'isBrief'> {
    const { least, most } = MOTION_SECONDS;
    if (!(seconds >= least && seconds <= most))
      throw new OstrakaError('invalid-input', `a motion lasts ${least} to ${most} seconds`);
    const delay = MOTION_DELAY_PERIODS * this.#network.period;
    return { closesAt: Math.round(this.#network.now() + delay + 1_000 * seconds), isBrief: true };
  }
}

function checkUnaltered(plan: { id: string }, id: string): void {
  if (id !== plan.id)
    throw new OstrakaError('invalid-input', 'the plan was altered, or is for another organiser or network');
}
