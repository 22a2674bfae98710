import {
  Commission,
  conveneMeeting,
  directMeeting,
  type Electorate,
  electorateOf,
  type Form,
  isArranged,
  limits,
  type MeetingDirection,
  type MeetingStatus,
  type NewArrangements,
  type NewBusiness,
  Opening,
  RoomOpening,
  type RoomStatus,
  roomLimits,
  type Sequel,
} from '../core.ts';
import { invalidInput, OstrakaError } from '../errors.ts';
import { withSingleCandidates } from '../forms.ts';
import type { Membership } from '../membership.ts';
import type { Network } from '../network.ts';
import { LastOrder } from '../orders.ts';
import type { Organiser } from '../organiser.ts';
import type { PollPlan, RoomPlan } from '../plans.ts';
import type { Relays } from '../relays.ts';
import type { ChairOrder } from '../room/chair.ts';
import { randomHex, sleep } from '../util.ts';
import { sumOf } from '../weights/groups.ts';
import type { Meeting } from './meeting.ts';
import { gatherMinutes, type MinutesOptions } from './minutes.ts';
import type { MeetingMotion, MeetingOrder, MeetingPlan, MeetingSettings, PreparedOrder } from './orders.ts';
import { barToDevices, fewestToOpen, quorumOf, USUAL_PROXIES } from './settings.ts';

/** A seating that has taken longer is begun again. */
const SEATING_MILLIS = 60_000;

interface Parts {
  relays: Relays;
  network: Network;
  organiser: Organiser;
  secret: string;
  meeting: Meeting;
  plan: MeetingPlan;
  give(orders: Commission[]): Promise<void>;
}

/**
 * Runs a meeting. An order resolves when the log shows it, and throws `refused` if it is out of order.
 * After a `timeout`, repeating it sends the same act again, so nothing is done twice.
 */
export class MeetingChair {
  readonly meeting: Meeting;
  readonly #parts: Parts;
  readonly #last = new LastOrder<PreparedOrder>();

  /** @internal Use `Organiser.preside`. */
  constructor(parts: Parts) {
    this.meeting = parts.meeting;
    this.#parts = parts;
  }

  /** Puts the meeting on the log, where its members' pages find it. Safe to repeat. */
  async convene(): Promise<void> {
    const { relays, secret, plan } = this.#parts;
    const { id, act } = conveneMeeting(relays.view, secret, plan);
    if (id !== plan.id) throw invalidInput('the plan was altered, or is for another organiser or network');
    await this.meeting.post(act);
  }

  /** The status as it was last read, with the place, the chair's name and the notes. */
  privateStatus(): MeetingStatus {
    return this.meeting.follower.status(this.#parts.secret);
  }

  /** Whether the log has these members and settings already. */
  async isArranged(roll: Membership, settings: MeetingSettings): Promise<boolean> {
    const [arrangements] = await Promise.all([this.#arrangements(roll, settings), this.meeting.status()]);
    return isArranged(this.meeting.follower, this.#parts.secret, arrangements);
  }

  /** Resolves with the number of the item, if it puts one. */
  give(order: MeetingOrder): Promise<number> {
    return this.#last.give(
      order,
      () => this.sign(order),
      (prepared) => this.send(prepared),
    );
  }

  /** The first half of {@link give}, for a caller that must outlast a restart. Save it, then send it. */
  async sign(order: MeetingOrder): Promise<PreparedOrder> {
    const status = await this.meeting.status();
    const [item, electorate] = [status.items.length + 1, electorateOf(this.meeting.follower)];
    const direct = (direction: MeetingDirection, needs?: PreparedOrder['needs']): PreparedOrder => ({
      act: directMeeting(this.meeting.follower, this.#parts.secret, direction),
      item,
      ...(needs && { needs }),
    });
    const put = (business: NewBusiness, follows?: Sequel, needs?: PreparedOrder['needs']): PreparedOrder =>
      direct({ type: 'put', asOf: electorate.asOf, business, ...(follows && { follows }) }, needs);
    const inRoom = async (given: ChairOrder, follows?: Sequel): Promise<PreparedOrder> => {
      const needs = await this.#forRoom(status, given);
      return put({ type: 'room', item: needs.act.item }, follows, needs);
    };
    switch (order.type) {
      case 'arrange': {
        const arrangements = await this.#arrangements(order.roll, order);
        return direct({ type: 'arrange', arrangements }, { keys: arrangements.keys });
      }
      case 'motion': {
        const { seconds, opensRegardless, follows } = order;
        const form = withSingleCandidates(ofAllMembers(order.form, status));
        if (order.engine === 'devices')
          return inRoom({ type: 'put', form, seconds, opensRegardless }, follows);
        const { plan, spec } = await this.#forRelays({ ...order, form }, electorate, status);
        return put({ type: 'poll', spec }, follows, { plan });
      }
      case 'lot': {
        const { title, entrants, winners, follows } = order;
        if (order.engine === 'devices') return inRoom({ type: 'draw', title, entrants, winners }, follows);
        return put({ type: 'lot', title, entrants, winners }, follows);
      }
      case 'hands': {
        const { wording, counts, isCarried, follows } = order;
        checkHands(counts, status);
        return put({ type: 'hands', wording, isCarried, ...(counts && { counts }) }, follows);
      }
      case 'note':
        return put(order);
      default:
        return direct(order);
    }
  }

  /** Resolves with its `item` when the log shows it. The log takes it once, however often it is sent. */
  async send({ act, item, needs }: PreparedOrder): Promise<number> {
    const { relays, organiser, secret, give } = this.#parts;
    if (needs && 'room' in needs && needs.isLot) {
      // Relays refuse to minute a lot that has been drawn, since a chair could pick among such.
      await this.meeting.post(act);
      await organiser.chair(needs.room).send(needs.act);
      return item;
    }
    // A motion's poll may have closed since.
    if (needs && (await this.meeting.holds(act))) return item;
    if (needs && 'keys' in needs) await give(Commission.roll(relays.view, secret, needs.keys));
    else if (needs && 'plan' in needs) await organiser.open(needs.plan);
    else if (needs) await organiser.chair(needs.room).send(needs.act);
    await this.meeting.post(act);
    return item;
  }

  /**
   * Looks for it without sending it, but has the room draw a lot that is minuted already.
   * Throws `refused` if another order has taken its turn.
   */
  async isLogged(prepared: PreparedOrder): Promise<boolean> {
    const isLogged = await this.meeting.holds(prepared.act);
    if (isLogged && prepared.needs) await this.send(prepared);
    return isLogged;
  }

  /**
   * Resolves once the devices of all who are present are ready to count. It waits for every one of them, so give it a
   * signal. It does nothing if they are ready, and starts again if somebody comes or goes meanwhile.
   */
  async connectDevices(signal?: AbortSignal): Promise<void> {
    const { relays, network, organiser } = this.#parts;
    let own: string | undefined;
    for (; ; await sleep(relays.info.period / 2, relays.signal, signal)) {
      signal?.throwIfAborted();
      const status = await this.meeting.status();
      checkDevices(status);
      const { id, isCurrent, short } = status.room ?? {};
      const room = id && isCurrent ? await network.room(id).status() : undefined;
      if (!room || (id !== own && (short?.length || !canGoOn(room, network.now()))))
        own = await this.#openRoom();
      else if (room.seating?.isReady) return;
      else if (!room.seating && room.present.length === room.members) await organiser.chair(room.id).seat();
    }
  }

  /** As `network.minutes`, with the private texts and these names, each under its member's key. */
  minutes(names: Record<string, string>, options?: MinutesOptions): Promise<Blob> {
    const { network, secret } = this.#parts;
    return gatherMinutes(network, this.meeting, options, { secret, names });
  }

  async #openRoom(): Promise<string> {
    const { relays, secret, plan: meeting } = this.#parts;
    const { asOf, keys } = electorateOf(this.meeting.follower);
    const terms = { title: meeting.title, secrets: [], keys, nonce: randomHex(16) };
    const opening = new RoomOpening(relays.view, secret, terms);
    try {
      const plan: RoomPlan = {
        ...terms,
        version: 1,
        network: meeting.network,
        id: opening.id(),
        numbers: [],
      };
      const act = directMeeting(this.meeting.follower, secret, {
        type: 'connect',
        asOf,
        spec: opening.spec(),
      });
      await this.send({ act, item: 0, needs: { plan } });
      return plan.id;
    } finally {
      opening.free();
    }
  }

  async #forRoom(
    status: MeetingStatus,
    order: ChairOrder,
  ): Promise<Extract<PreparedOrder['needs'], { room: string }>> {
    checkDevices(status);
    const chair = status.room?.isCurrent ? this.#parts.organiser.chair(status.room.id) : undefined;
    const room = await chair?.room.status();
    // Whoever is present and has no seat would lose their vote.
    if (!chair || !room?.seating?.isReady || room.seating.seats.length < room.members)
      throw new OstrakaError('refused', 'the devices of those who are present are not all connected', {
        reason: { type: 'unconnected' },
      });
    return { room: room.id, act: await chair.sign(order), isLot: order.type === 'draw' };
  }

  async #forRelays(
    { form, seconds }: MeetingMotion,
    { keys, weights }: Electorate,
    status: MeetingStatus,
  ): Promise<{ plan: PollPlan; spec: string }> {
    const { relays, organiser, secret, plan: meeting } = this.#parts;
    const least = limits().minVoters;
    if (keys.length < least)
      throw invalidInput(`a secret vote needs ${least} members who have checked in`, {
        type: 'too-few-present',
        least,
      });
    const minimum = Math.min(fewestToOpen(status), keys.length);
    const plan = await organiser.planAmong(meeting, { form, seconds, minimum, keys, weights });
    const opening = new Opening(relays.view, secret, plan);
    try {
      return { plan, spec: opening.spec() };
    } finally {
      opening.free();
    }
  }

  async #arrangements(roll: Membership, settings: MeetingSettings): Promise<NewArrangements> {
    const { organiser, plan } = this.#parts;
    if (roll.plan.id !== plan.register)
      throw invalidInput("these are not the members of this meeting's register");
    const all = await organiser.keysOf(roll.plan);
    const [keys, least] = [all.flatMap((key) => key ?? []), limits().minVoters];
    if (keys.length < least)
      throw invalidInput(`a meeting needs ${least} members who have enrolled`, {
        type: 'too-few-enrolled',
        least,
      });
    const members = { heads: all.length, weight: roll.weights ? sumOf(roll.weights) : all.length };
    const { maxProxies = USUAL_PROXIES, proxiesCount = true, place = '', chair = '' } = settings;
    const weights = roll.weights?.filter((_, at) => all[at]) ?? [];
    return {
      keys,
      weights,
      members,
      quorum: quorumOf(settings, members),
      maxProxies,
      proxiesCount,
      place,
      chair,
    };
  }
}

/** A motion's roll has only those who are there, so a majority of all members must say how many those are. */
function ofAllMembers(form: Form, { arrangements }: MeetingStatus): Form {
  if (!arrangements || !Array.isArray(form?.questions)) return form;
  const questions = form.questions.map((question) =>
    (question?.rule?.of ?? 'votes') === 'votes' || !question.rule
      ? question
      : { ...question, rule: { ...question.rule, of: { given: arrangements.members } } },
  );
  return { ...form, questions };
}

function checkDevices(status: MeetingStatus): void {
  const { minSeats: least, maxSeats: most } = roomLimits();
  if (barToDevices(status))
    throw invalidInput(
      `the members' devices count only for ${least} to ${most} who have one equal vote each`,
      {
        type: 'unfit-devices',
        least,
        most,
      },
    );
}

/** Cards may show weights, so only more than all of those is surely a slip. */
function checkHands(
  counts: number[] | undefined,
  { headcount: { present, represented } }: MeetingStatus,
): void {
  const most = present.weight + represented.weight;
  if (counts && sumOf(counts) > most)
    throw invalidInput(`these are more votes than the ${most} that are present or represented`, {
      type: 'many-hands',
      most,
    });
}

/** An item without a result means that it has lost its seats. */
function canGoOn({ seating, agenda }: RoomStatus, now: number): boolean {
  const last = agenda.at(-1);
  if (!seating || !last) return true;
  if (!seating.isReady) return now < last.putAt + SEATING_MILLIS;
  return seating.itemsLeft > 0 && last.fate !== 'pending';
}
