import {
  type BoardTerms,
  Commission,
  conveneMeeting,
  doorKey,
  invite,
  type Link,
  limits,
  type Measure,
  type MeasureProgress,
  Opening,
  type PollTerms,
  planDraw,
  planRegister,
  provenKey,
  publicKey,
  RoomOpening,
  requestSubject,
  roomLimits,
  type Safeguards,
  writeRequest,
} from './core.ts';
import { Draw } from './draw.ts';
import { roundFor } from './draw-time.ts';
import { hasCode, invalidInput, OstrakaError } from './errors.ts';
import { withSingleCandidates } from './forms.ts';
import { Mailer } from './mailer.ts';
import type { MeetingChair } from './meeting/chair.ts';
import type { MeetingPlan } from './meeting/orders.ts';
import { type Changeable, type Membership, type Person, personAt, revisionOf } from './membership.ts';
import type { Network } from './network.ts';
import { commission, LastOrder } from './orders.ts';
import {
  type BoardRequest,
  boardTerms,
  type Declarations,
  type DrawRequest,
  doorOf,
  isPollPlan,
  isRegisterPlan,
  isRoomPlan,
  type MotionTerms,
  type Plan,
  type PollPlan,
  type PollRequest,
  type RegisterPlan,
  type RegisterPollRequest,
  type RegisterRequest,
  type RoomPlan,
  type RoomRequest,
  type Vouching,
  withQuorum,
  withWeights,
} from './plans.ts';
import type { Relays } from './relays.ts';
import { linkAt, makerAt, peopleOf, type Roll } from './roll.ts';
import type { ChangedRoll, RollChange, RollChanger } from './roll-change.ts';
import { Chair } from './room/chair.ts';
import { fetchRound } from './rounds.ts';
import { checkSize, countOf, doorIn, freshSecret, issue, randomDoor, withoutProof } from './secrets.ts';
import { randomHex } from './util.ts';
import { sumOf } from './weights/groups.ts';

/** A motion's clock starts when it is planned, and members see it about this many periods later. */
const MOTION_DELAY_PERIODS = 3;
const MOTION_SECONDS = { least: 10, most: 3_600 };

/** Opens polls, registers and meetings and makes draws, with a key that some relay has admitted. */
export class Organiser {
  readonly publicKey: string;
  readonly #relays: Relays;
  readonly #secret: string;
  readonly #network: Network;
  readonly #sponsor: number | undefined;
  readonly #lastDraw = new LastOrder<Draw>();

  constructor(relays: Relays, secret: string, network: Network, sponsor?: number) {
    if (sponsor !== undefined && !(Number.isInteger(sponsor) && sponsor >= 0 && sponsor < 1 << 16))
      throw new OstrakaError('invalid-input', `a sponsor is the number of a relay, not ${sponsor}`);
    this.#network = network;
    this.#relays = relays;
    this.#secret = secret;
    this.#sponsor = sponsor;
    this.publicKey = publicKey(relays.info.id, secret);
  }

  /** The network's mailer, if it has one. */
  get mailer(): Mailer | undefined {
    return this.#network.hasMailer ? new Mailer(this.#relays, this.#secret) : undefined;
  }

  /** Makes the voters' keys here, and checks the poll. Nothing is sent: save the plan, then open it. */
  plan({ voters, form: bare, quorum, weights, weightQuorum, ...request }: PollRequest): PollPlan {
    checkRollSize(countOf(voters), 'poll', 'voters');
    const secrets = issue(voters, this.#network.rules > 1);
    const form = withWeights(withQuorum(bare, quorum, secrets.length), weights, weightQuorum);
    const terms = { ...request, form, secrets, ...(weights && { weights }) };
    return this.#planned(terms, doorIn(secrets[0] ?? ''));
  }

  /**
   * Like {@link plan}, but the mailer makes the keys of those who have an address, and the plan holds no secret of
   * theirs. Nothing is logged or mailed yet.
   */
  async planMailed(
    { form: bare, quorum, weightQuorum, ...request }: Omit<PollRequest, 'voters' | 'weights'>,
    people: Person[],
  ): Promise<Roll<PollPlan>> {
    checkRollSize(people.length, 'poll', 'voters');
    const listed = peopleOf(people);
    const [mailer, { withMailedKeys }] = await Promise.all([this.#needMailer(), import('./mailed-keys.ts')]);
    // A mistake should show before any address leaves.
    const { weights } = listed;
    const form = withWeights(withQuorum(bare, quorum, people.length), weights, weightQuorum);
    const whole = weights && [1, sumOf(weights) - 1];
    this.plan({
      ...request,
      form: bare,
      minimum: undefined,
      voters: limits().minVoters,
      weights: whole,
      weightQuorum,
    });
    const [nonce, door] = [randomHex(16), randomDoor()];
    const scope = { organiser: this.publicKey, scope: nonce, door };
    const plan = await withMailedKeys(this.#relays, mailer, scope, people, ({ mailer: vouching, ...keys }) =>
      this.#planned({ ...request, form, ...keys, ...(weights && { weights }) }, door, vouching, nonce),
    );
    return { plan: { ...plan, doorSecret: door }, ...listed };
  }

  /**
   * Like {@link plan}, for a register's members as they are now: of an enrolled register, those who have enrolled.
   * Their standing links lead to it, and its plan holds no secret.
   */
  async planFor(
    roll: Membership,
    { form, quorum, weightQuorum, ...request }: RegisterPollRequest,
  ): Promise<Roll<PollPlan>> {
    const [all] = await Promise.all([this.keysOf(roll.plan), this.#network.learnRules()]);
    const places = [...all.keys()].filter((at) => all[at]);
    if (places.length < limits().minVoters)
      throw invalidInput(`a poll needs ${limits().minVoters} members who have enrolled`, {
        type: 'too-few-enrolled',
        least: limits().minVoters,
      });
    if (request.board)
      throw new OstrakaError(
        'invalid-input',
        "a register's poll has that register's officials, and names none of its own",
      );
    const board = roll.plan.board && (await this.#boardNow(roll.plan.id, roll.plan.board));
    const listed = peopleOf(places.map((at) => personAt(roll, at)));
    const terms = {
      ...('seconds' in request ? this.#motionTerms(request) : request),
      board,
      form: withWeights(withQuorum(form, quorum, all.length), roll.weights, weightQuorum),
      ...(listed.weights && { weights: listed.weights }),
      register: roll.plan.id,
      secrets: [],
      keys: places.map((at) => all[at] ?? ''),
      ...(this.#network.rules > 1 && { makers: places.map((at) => makerAt(roll, at)) }),
    };
    // Another relay may have admitted the register's mailer since.
    const [vouching, { mailer }] = [roll.plan.mailer, this];
    const relay = mailer && mailer.key === vouching?.key && { relay: mailer.relay };
    const plan = this.#planned(terms, doorOf(roll.plan), vouching && { ...vouching, ...relay });
    return { plan, ...listed };
  }

  /**
   * Changes the roll of an open poll, or of a register and its unclosed polls. It calls `save` before anything is
   * sent and after each step; after a failure, go on from the roll that was saved last. A poll's refusal throws.
   * A register changes whatever its polls say, and their `refusals` are returned. New links are not mailed yet.
   * With officials, a replacement or a removal is only asked for, and comes back as `waiting`.
   */
  async change<R extends Changeable>(
    roll: R,
    change: RollChange,
    save: (roll: R) => Promise<void>,
  ): Promise<ChangedRoll<R>> {
    return (await this.#changer(roll, save)).begin(change);
  }

  /** Finishes the change that a roll was saved in the middle of, and those that its officials have agreed to. */
  async resume<R extends Changeable>(roll: R, save: (roll: R) => Promise<void>): Promise<ChangedRoll<R>> {
    return (await this.#changer(roll, save)).resume();
  }

  /** Gives up the change to this place that waits for the officials. */
  async withdrawChange<R extends Changeable>(
    roll: R,
    at: number,
    save: (roll: R) => Promise<void>,
  ): Promise<R> {
    return (await this.#changer(roll, save)).withdraw(at);
  }

  /** Asks a register's officials to let go of a key that its list lacks, as after an old backup was restored. */
  async release(register: string, key: string): Promise<MeasureProgress & { request: string }> {
    const request = writeRequest(this.#relays.view, this.#secret, register, { name: '', email: '', key });
    return { ...(await this.propose(register, requestSubject(request).measure)), request };
  }

  /** To the officials of this poll or register. The organiser's own word does not count towards their number. */
  async propose(id: string, measure: Measure): Promise<MeasureProgress> {
    return (await this.#network.board(id)).back(this.#secret, measure);
  }

  /** Takes a proposal back. Officials' agreements to it stand, unless it is to retire a link. */
  async withdraw(id: string, measure: Measure): Promise<void> {
    await (await this.#network.board(id)).withdraw(this.#secret, measure);
  }

  /** Resolves when the log shows it. After a failure, calling it again goes on where it stopped. */
  async open(plan: Plan, onProgress?: (done: number, steps: number) => void): Promise<void> {
    if (isRoomPlan(plan)) return void (await this.openRoom(plan));
    const { view } = this.#relays;
    if (isRegisterPlan(plan)) {
      checkUnaltered(plan, planRegister(view, this.#secret, plan));
      const keys =
        plan.board && !plan.isEnrolled ? (await this.keysOf(plan)).flatMap((key) => key ?? []) : [];
      return this.#give(Commission.register(view, this.#secret, plan, keys, plan.mailer?.key), onProgress);
    }
    // Only a logged poll's roll is ever changed, and its terms then no longer give its id.
    if (revisionOf({ plan }) > 0) return void (await this.#network.poll(plan.id).status());
    const opening = new Opening(view, this.#secret, plan);
    try {
      checkUnaltered(plan, opening.id());
      await this.#give(opening.commissions(), onProgress);
    } finally {
      opening.free();
    }
  }

  /**
   * Brings the deadline forward to now. The poll closes once the mix has drained. If it has officials, this and the
   * next two only propose it, and resolve with how many more must agree.
   */
  async close(poll: string): Promise<MeasureProgress | undefined> {
    return this.#orPropose(Commission.end(this.#relays.view, this.#secret, poll), { type: 'end', poll });
  }

  /** Moves the deadline back, before it has passed. Voters and the record show it. */
  async extend(poll: string, closesAt: number): Promise<MeasureProgress | undefined> {
    const order = Commission.extend(this.#relays.view, this.#secret, poll, closesAt);
    return this.#orPropose(order, { type: 'extend', poll, closesAt });
  }

  /** Before the deadline. Honest relays never open its ballots. */
  async cancel(poll: string): Promise<MeasureProgress | undefined> {
    return this.#orPropose(Commission.cancel(this.#relays.view, this.#secret, poll), {
      type: 'cancel',
      poll,
    });
  }

  /** Each person's link to the pages at `base`, in the order of the plan's secrets; empty where the mailer made it. */
  links(plan: Plan, base: string | URL): string[] {
    const { network, id } = plan;
    const linkOf = (secret: string): Link => {
      if (isPollPlan(plan)) return { role: 'voter', network, poll: id, secret };
      if (isRoomPlan(plan)) return { role: 'member', network, room: id, secret };
      if (!plan.isEnrolled) return { role: 'standing', network, register: id, secret };
      const pass = invite(this.#relays.view, this.#secret, id, secret);
      return { role: 'invitation', network, register: id, secret, pass };
    };
    return plan.secrets.map((secret) => secret && linkAt(base, linkOf(secret)));
  }

  /** Which of the plan's voters, counting from 0, hold these public keys. */
  identify(plan: PollPlan, keys: string[]): number[] {
    if (keys.length === 0) return [];
    const all = plan.keys?.map(withoutProof) ?? plan.secrets.map((it) => publicKey(plan.network, it));
    const wanted = new Set(keys);
    return [...all.keys()].filter((at) => wanted.has(all[at] ?? ''));
  }

  /** Makes the members' secrets and checks the register. Nothing is sent: save the plan, then open it. */
  planRegister({ title, members, isEnrolled = false, board }: RegisterRequest): RegisterPlan {
    checkRollSize(countOf(members), 'register', 'members');
    const version = this.#network.rules > 1 ? 2 : 1;
    const terms = { title, isEnrolled, nonce: randomHex(16), ...this.#officials(board) };
    const id = planRegister(this.#relays.view, this.#secret, terms);
    const secrets = issue(members, version > 1);
    return { version, network: this.#relays.info.id, id, ...terms, secrets, changes: [] };
  }

  /** Like {@link planRegister}, but the mailer makes the keys of those who have an address. */
  async planMailedRegister(
    { title, board }: Pick<RegisterRequest, 'title' | 'board'>,
    people: Person[],
  ): Promise<Membership> {
    checkRollSize(people.length, 'register', 'members');
    const listed = peopleOf(people);
    const [mailer, { withMailedKeys }] = await Promise.all([this.#needMailer(), import('./mailed-keys.ts')]);
    const [empty, door] = [this.planRegister({ title, board, members: limits().minVoters }), randomDoor()];
    const scope = { organiser: this.publicKey, scope: empty.id, door };
    const keys = await withMailedKeys(this.#relays, mailer, scope, people, (made) => made);
    return { plan: { ...empty, ...keys, doorSecret: door }, ...listed };
  }

  /** Each member's voting key, if they have one yet. Two invitations that name one key give it one vote. */
  async keysOf({ id, network, isEnrolled, secrets, keys }: RegisterPlan): Promise<(string | undefined)[]> {
    if (keys) return keys;
    if (!isEnrolled) return secrets.map((secret) => provenKey(this.#relays.view, secret));
    const enrolments = await this.#network.register(id).enrolments();
    const [named, seen] = [new Map(enrolments.map(({ guest, key }) => [guest, key])), new Set<string>()];
    return secrets.map((secret) => {
      const key = named.get(publicKey(network, secret));
      if (!key || seen.has(withoutProof(key))) return undefined;
      seen.add(withoutProof(key));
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
      throw invalidInput(
        `the number of winners must be from 1 to ${entrants.length}, the number of entrants`,
        { type: 'winners', most: entrants.length },
      );
    }
    const round = roundFor(when, await fetchRound(this.#relays), info, Date.now());
    const fragment = planDraw(view, this.#secret, { title, entrants, winners: count, round });
    return new Draw(this.#relays, fragment);
  }

  /** Resolves when the log shows the draw. Calling it again makes no second one. */
  async openDraw(fragment: string): Promise<void> {
    await this.#give([Commission.draw(this.#relays.view, this.#secret, fragment)]);
  }

  /** Checks a meeting of this register's members. Nothing is sent: save the plan, then preside and convene it. */
  planMeeting(
    { plan }: Membership,
    { title, convener = '' }: { title: string; convener?: string | undefined },
  ): MeetingPlan {
    if (this.#network.rules === 1)
      throw invalidInput(
        'this network follows rules 1, under which there are no such meetings; ask its operators to raise them',
      );
    const terms = { register: plan.id, title, nonce: randomHex(16) };
    const { id } = conveneMeeting(this.#relays.view, this.#secret, terms);
    return { network: plan.network, id, ...terms, convener, doorSecret: doorOf(plan) };
  }

  /** Loaded on demand, since voters need none of it. */
  async preside(plan: MeetingPlan): Promise<MeetingChair> {
    const [{ MeetingChair }, meeting] = await Promise.all([
      import('./meeting/chair.ts'),
      this.#network.meeting(plan.id),
    ]);
    const [relays, network, secret] = [this.#relays, this.#network, this.#secret];
    return new MeetingChair({
      relays,
      network,
      organiser: this,
      secret,
      meeting,
      plan,
      give: (orders) => this.#give(orders),
    });
  }

  /** @internal A meeting's motion, for the keys that have checked in. Its entry there takes a period more. */
  async planAmong(
    { register, convener, doorSecret }: MeetingPlan,
    {
      form,
      seconds,
      minimum,
      keys,
      weights,
    }: MotionTerms & Pick<Declarations, 'minimum'> & { keys: string[]; weights: number[] },
  ): Promise<PollPlan> {
    const { board } = await this.#network.register(register).status();
    const terms = {
      ...this.#motionTerms({ seconds, convener, minimum }, MOTION_DELAY_PERIODS + 1),
      board: board && (await (await this.#network.board(register)).status()),
      form: withWeights(form, weights.length > 0 ? weights : undefined),
      secrets: [],
      keys,
      weights,
      makers: keys.map(() => 'device' as const),
    };
    return this.#planned(terms, doorSecret);
  }

  /** Makes the members' keys and checks a room that stands alone. Nothing is sent: save the plan, then open it. */
  planRoom({ title, members }: RoomRequest): RoomPlan {
    const { minSeats, maxMembers } = roomLimits();
    checkSize(countOf(members), minSeats, maxMembers, 'meeting', 'members');
    const terms = { title, secrets: issue(members, false), nonce: randomHex(16) };
    const opening = new RoomOpening(this.#relays.view, this.#secret, terms);
    try {
      const [network, numbers] = [this.#relays.info.id, [...opening.numbers()]];
      return { version: 1, network, id: opening.id(), numbers, ...terms };
    } finally {
      opening.free();
    }
  }

  /** Resolves when the log shows the room. After a failure, calling it again goes on where it stopped. */
  async openRoom(plan: RoomPlan): Promise<Chair> {
    const opening = new RoomOpening(this.#relays.view, this.#secret, plan);
    try {
      checkUnaltered(plan, opening.id());
      await this.#give(opening.commissions());
      const chair = this.chair(plan.id);
      await chair.post(opening.posting(this.#relays.view));
      return chair;
    } finally {
      opening.free();
    }
  }

  /** Of a room that this organiser has opened. */
  chair(room: string): Chair {
    return new Chair(this.#relays, this.#network.room(room), this.#secret);
  }

  #give(orders: Commission[], onProgress?: (done: number, steps: number) => void): Promise<void> {
    if (this.#sponsor !== undefined) for (const order of orders) order.prefer(this.#sponsor);
    return commission(this.#relays, orders, onProgress);
  }

  async #orPropose(
    order: Commission,
    measure: Measure & { poll: string },
  ): Promise<MeasureProgress | undefined> {
    try {
      return void (await this.#give([order]));
    } catch (error) {
      if (!hasCode(error, 'needs-officials')) throw error;
    }
    const progress = await this.propose(measure.poll, measure);
    return progress.missing > 0 ? progress : undefined;
  }

  /** A register that is not logged yet will have the officials of its plan. */
  async #boardNow(register: string, planned: BoardTerms): Promise<BoardRequest> {
    try {
      return await (await this.#network.board(register)).status();
    } catch (error) {
      if (hasCode(error, 'no-officials', 'no-register', 'no-poll')) return planned;
      throw error;
    }
  }

  #officials(board: BoardRequest | undefined): { board?: BoardTerms } {
    if (!board) return {};
    if (this.#network.rules > 1) return { board: boardTerms(board) };
    throw new OstrakaError(
      'invalid-input',
      'this network follows rules 1, under which there are no officials',
    );
  }

  async #needMailer(): Promise<Mailer> {
    await this.#network.learnRules();
    if (this.mailer) return this.mailer;
    const cause = this.#relays.directory.mailer
      ? 'follows rules 1, under which no mailer makes links'
      : 'has no mailer';
    throw new OstrakaError('refused', `this network ${cause}`, { reason: { type: 'no-mailer' } });
  }

  /** Loaded on demand, since voters need none of it. */
  async #changer<R extends Changeable>(roll: R, save: (roll: R) => Promise<void>): Promise<RollChanger<R>> {
    const [{ RollChanger }] = await Promise.all([import('./roll-change.ts'), this.#network.learnRules()]);
    const [relays, network, secret, { mailer }] = [this.#relays, this.#network, this.#secret, this];
    return new RollChanger(
      { relays, network, secret, mailer, give: (order) => this.#give([order]) },
      roll,
      save,
    );
  }

  #planned(
    { minimum, convener, remindsOnlyAbsent, board, ...request }: Omit<PollTerms, 'nonce'> & Declarations,
    door: string | undefined,
    mailer?: Vouching,
    nonce = randomHex(16),
  ): PollPlan {
    const safeguards = this.#safeguards({ minimum, convener, remindsOnlyAbsent, board }, door, mailer);
    const terms = {
      ...request,
      form: withSingleCandidates(request.form),
      nonce,
      ...(safeguards && { safeguards }),
    };
    const opening = new Opening(this.#relays.view, this.#secret, terms);
    try {
      opening.check(this.#relays.view, Date.now());
      return { version: safeguards ? 2 : 1, network: this.#relays.info.id, id: opening.id(), ...terms };
    } finally {
      opening.free();
    }
  }

  #safeguards(
    { minimum, convener = '', remindsOnlyAbsent = false, board }: Declarations,
    door: string | undefined,
    mailer: Vouching | undefined,
  ): Safeguards | undefined {
    if (minimum !== undefined && !(Number.isInteger(minimum) && minimum >= 1))
      throw new OstrakaError('invalid-input', `the minimum is a number of ballots from 1, not ${minimum}`);
    const officials = this.#officials(board);
    if (this.#network.rules === 1) {
      if (!mailer && (minimum ?? 1) === 1) return undefined;
      throw new OstrakaError(
        'invalid-input',
        'this network follows rules 1, whose polls have no minimum and no mailer',
      );
    }
    const doorPublic = door && doorKey(this.#relays.info.id, freshSecret(door));
    return {
      ...this.#relays.view.pin(),
      convener,
      remindsOnlyAbsent,
      ...(minimum !== undefined && { minimum }),
      ...(doorPublic && { door: doorPublic }),
      ...(mailer && { mailer }),
      ...officials,
    };
  }

  #motionTerms(
    { seconds, ...declared }: Declarations & { seconds: number },
    periods = MOTION_DELAY_PERIODS,
  ): Declarations & Pick<PollTerms, 'closesAt' | 'isBrief'> {
    const { least, most } = MOTION_SECONDS;
    if (!(seconds >= least && seconds <= most))
      throw new OstrakaError('invalid-input', `a motion lasts ${least} to ${most} seconds`);
    const delay = periods * this.#network.period;
    return {
      ...declared,
      closesAt: Math.round(this.#network.now() + delay + 1_000 * seconds),
      isBrief: true,
    };
  }
}

function checkRollSize(size: number, vote: string, people: string): void {
  const { minVoters, maxVoters } = limits();
  checkSize(size, minVoters, maxVoters, vote, people);
}

function checkUnaltered(plan: { id: string }, id: string): void {
  if (id !== plan.id)
    throw new OstrakaError('invalid-input', 'the plan was altered, or is for another organiser or network');
}
