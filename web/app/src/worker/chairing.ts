/** An organiser's meetings: what this browser keeps of them, and their orders. */
import { proxy } from 'comlink';
import {
  type Amount,
  barToDevices,
  type ChairOrder,
  type Engine,
  type Form,
  findInRoll,
  type KeptMeeting,
  type MeetingChair,
  type MeetingOrder,
  type MeetingSettings,
  type MeetingStatus,
  type Membership,
  type NamedKey,
  type Network,
  type Organiser,
  OstrakaError,
  type PreparedOrder,
  personAt,
  quorumOf,
  type RunoffOptions,
  revisionOf,
  runoffOf,
  type Tally,
  usualEngine,
  withoutProof,
} from 'ostraka';
import { refusal } from '../failure.ts';
import type { Order } from '../organiser/order.ts';
import { amendMeeting, loadMeeting, saveMeeting } from '../storage/meetings.ts';
import type { Owner } from '../storage/organiser.ts';
import type { RollCache } from '../storage/rolls.ts';
import type { Exposed } from './exposures.ts';
import { type MeetingSight, watchMeeting } from './meetings.ts';
import { checkedMinutes, type MinutesFile, type OnProgress } from './minutes.ts';
import type { Proposals } from './proposals.ts';

/** More than this are found by searching. */
const PICKED_AMONG = 300;

/** The list and the settings of `arrange` are those that this browser keeps. */
export type Direction =
  | Exclude<MeetingOrder, { type: 'arrange' }>
  | { type: 'arrange' }
  | { type: 'room'; room: string; order: ChairOrder };

export interface Choices {
  /** `label` tells two of one name apart. */
  members: (NamedKey & { label: string })[];
  isMany: boolean;
  hasKeyless: boolean;
}

interface Keyed {
  roll: Membership;
  /** In the roll's order. A member who has not enrolled has none. */
  keys: (string | undefined)[];
}

export class Chairing {
  readonly #network: Network;
  readonly #organiser: Organiser;
  readonly #owner: Owner;
  readonly #rolls: RollCache;
  readonly #proposals: Proposals;
  #keyed: (Keyed & { mark: string }) | undefined;
  #connecting = new AbortController();

  constructor(network: Network, organiser: Organiser, owner: Owner, rolls: RollCache, proposals: Proposals) {
    this.#network = network;
    this.#organiser = organiser;
    this.#owner = owner;
    this.#rolls = rolls;
    this.#proposals = proposals;
  }

  /** Plans it and saves it. The relays hear nothing until {@link convene}. */
  async create(
    register: string,
    title: string,
    settings: MeetingSettings,
    convener: string | undefined,
  ): Promise<string> {
    const roll = await this.#roll(register);
    quorumOf(settings, amountOf(roll.plan.secrets.length, roll.weights));
    const plan = this.#organiser.planMeeting(roll, { title, convener });
    await saveMeeting(
      this.#owner,
      { plan, settings, agenda: [], names: {} },
      roll.plan.secrets.length,
      false,
    );
    return plan.id;
  }

  /** Takes over a meeting that another browser made, or that a backup lacks. All but its agenda is on the log. */
  async adopt(register: string, id: string, convener: string | undefined): Promise<void> {
    const [roll, { title }] = [await this.#roll(register), await (await this.#network.meeting(id)).status()];
    const plan = { ...this.#organiser.planMeeting(roll, { title, convener }), id };
    const { arrangements } = (await this.#organiser.preside(plan)).privateStatus();
    const settings = arrangements ? settingsIn(arrangements) : {};
    await saveMeeting(this.#owner, { plan, settings, agenda: [], names: {} }, roll.plan.secrets.length, true);
  }

  async convene(id: string): Promise<void> {
    await (await this.#chair(id)).convene();
  }

  /** Gives the function that stops watching. */
  async watch(id: string, see: (sight: MeetingSight) => void) {
    const chair = await this.#chair(id);
    const inform = async (): Promise<Pick<MeetingSight, 'status' | 'names'>> => {
      const status = chair.privateStatus();
      const names = await this.#names(id, status).catch((): KeptMeeting['names'] => ({}));
      return { status, names: status.members.map(({ key }) => names[key] ?? '') };
    };
    return proxy(await watchMeeting(this.#network, id, see, { inform }));
  }

  /** Whether the log has this browser's list and settings. Nothing while too few have enrolled for a meeting. */
  async isArranged(id: string): Promise<boolean | undefined> {
    const { plan, settings } = await this.#kept(id);
    return (await this.#chair(id))
      .isArranged(await this.#roll(plan.register), settings)
      .catch((error: unknown) => {
        if (error instanceof OstrakaError && error.reason?.type === 'too-few-enrolled') return undefined;
        throw error;
      });
  }

  /** Takes over rules that another browser stated, or that a backup lacks. Says whether there were any. */
  async takeSettings(id: string): Promise<boolean> {
    const [{ settings: kept }, chair] = [await this.#kept(id), await this.#chair(id)];
    await chair.meeting.status();
    const { arrangements } = chair.privateStatus();
    if (!arrangements || isStatedBy(kept, arrangements)) return false;
    // Unless others have been saved meanwhile.
    await amendMeeting(this.#owner, id, ({ settings }) =>
      JSON.stringify(settings) === JSON.stringify(kept) ? { settings: settingsIn(arrangements) } : {},
    );
    return true;
  }

  async saveSettings(id: string, settings: MeetingSettings): Promise<void> {
    const roll = await this.#roll((await this.#kept(id)).plan.register);
    quorumOf(settings, amountOf(roll.plan.secrets.length, roll.weights));
    await amendMeeting(this.#owner, id, () => ({ settings }));
  }

  /** Those with a key, whose name or address contains the search. */
  async findMembers(id: string, search: string): Promise<Choices> {
    const { roll, keys } = await this.#keys(id);
    const counts = new Map<string, number>();
    for (const name of roll.names) counts.set(name, (counts.get(name) ?? 0) + 1);
    const members = findInRoll(roll, search).flatMap((at) => {
      const [key, { name, email }] = [keys[at], personAt(roll, at)];
      return key ? { key, name, label: counts.get(name) === 1 ? name : `${name} (${email})` } : [];
    });
    return {
      members: members.slice(0, PICKED_AMONG),
      isMany: keys.length > PICKED_AMONG,
      hasKeyless: keys.includes(undefined),
    };
  }

  /** Nothing is sent. */
  async prepare(id: string, direction: Direction): Promise<Order> {
    if (direction.type === 'room') {
      const { room, order } = direction;
      return { type: 'act', room, act: await this.#organiser.chair(room).sign(order) };
    }
    const { plan, settings } = await this.#kept(id);
    const order: MeetingOrder =
      direction.type === 'arrange'
        ? { type: 'arrange', roll: await this.#roll(plan.register), ...settings }
        : direction;
    return { type: 'meeting', meeting: id, prepared: await (await this.#chair(id)).sign(order) };
  }

  async send(id: string, prepared: PreparedOrder): Promise<void> {
    const sending = (await this.#chair(id)).send(prepared).then(() => undefined);
    const isRoll = prepared.needs && 'keys' in prepared.needs;
    await (isRoll ? this.#proposals.opening((await this.#kept(id)).plan.register, sending) : sending);
  }

  async isLogged(id: string, prepared: PreparedOrder): Promise<boolean> {
    return (await this.#chair(id)).isLogged(prepared);
  }

  /** Nothing if only the relays can count. */
  async usualEngine(status: MeetingStatus, hasOneOperator: boolean): Promise<Engine | undefined> {
    // Officials have no say over a room's close.
    if (barToDevices(status) || (await this.#network.register(status.register).status()).board)
      return undefined;
    return usualEngine(status, hasOneOperator);
  }

  /** Whether they are ready. It gives false after {@link stopConnecting}. */
  async connectDevices(id: string): Promise<boolean> {
    this.#connecting = new AbortController();
    const { signal } = this.#connecting;
    await (await this.#chair(id)).connectDevices(signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    return !signal.aborted;
  }

  stopConnecting(): void {
    this.#connecting.abort();
  }

  runoffOf(form: Form, tally: Tally, options: RunoffOptions): Form | undefined {
    return runoffOf(form, tally, options);
  }

  /** Whom totals would give away, among these who would vote. */
  async exposed(people: { name: string; weight: number }[]): Promise<Exposed> {
    return (await import('./exposures.ts')).exposedIn(people.map((person) => ({ ...person, email: '' })));
  }

  async minutes(id: string, onProgress: OnProgress): Promise<MinutesFile> {
    const chair = await this.#chair(id);
    const names = await this.#names(id, await chair.meeting.status());
    return checkedMinutes(this.#network, await chair.minutes(names, { onProgress }));
  }

  /** Keeps the name of each whom the log names, since the register forgets a link that is replaced. */
  async #names(id: string, { members }: MeetingStatus): Promise<KeptMeeting['names']> {
    const { names: kept } = await this.#kept(id);
    // The register may have been deleted.
    const keyed = await this.#keys(id).catch(() => undefined);
    const listed = new Map(keyed?.keys.map((key, at) => [key, keyed.roll.names[at]]));
    const news = members.flatMap(({ key }) => {
      const name = listed.get(key);
      return name && name !== kept[key] ? [[key, name] as const] : [];
    });
    const added = Object.fromEntries(news);
    if (news.length > 0)
      await amendMeeting(this.#owner, id, ({ names }) => ({ names: { ...names, ...added } }));
    return { ...kept, ...added };
  }

  /** Those of a large register take seconds to work out. */
  async #keys(id: string): Promise<Keyed> {
    const roll = await this.#roll((await this.#kept(id)).plan.register);
    const enrolments = roll.plan.isEnrolled
      ? (await this.#network.register(roll.plan.id).status()).enrolments
      : 0;
    const mark = `${[roll.plan.id, revisionOf(roll), enrolments]}`;
    if (this.#keyed?.mark === mark) return this.#keyed;
    const keys = (await this.#organiser.keysOf(roll.plan)).map((key) => key && withoutProof(key));
    this.#keyed = { roll, keys, mark };
    return this.#keyed;
  }

  async #roll(register: string): Promise<Membership> {
    return (await this.#rolls.load(register)) as Membership;
  }

  async #kept(id: string): Promise<KeptMeeting> {
    const kept = await loadMeeting(this.#owner, id);
    if (!kept)
      throw refusal('invalid-input', 'this browser no longer holds the meeting', { type: 'list-gone' });
    return kept;
  }

  async #chair(id: string): Promise<MeetingChair> {
    return this.#organiser.preside((await this.#kept(id)).plan);
  }
}

type Arrangements = NonNullable<MeetingStatus['arrangements']>;

function settingsIn({ quorum, maxProxies, proxiesCount, place, chair }: Arrangements): MeetingSettings {
  const quorums = { quorum: quorum.heads || undefined, weightQuorum: quorum.weight || undefined };
  return { ...quorums, maxProxies, proxiesCount, place, chair };
}

/** The log has a quorum that is a share only as a number. */
function isStatedBy(settings: MeetingSettings, stated: Arrangements): boolean {
  const { maxProxies = stated.maxProxies, proxiesCount = true, place = '', chair = '' } = settings;
  const isAlike =
    maxProxies === stated.maxProxies &&
    proxiesCount === stated.proxiesCount &&
    place === (stated.place ?? '') &&
    chair === (stated.chair ?? '');
  try {
    const { heads, weight } = quorumOf(settings, stated.members);
    return isAlike && heads === stated.quorum.heads && weight === stated.quorum.weight;
  } catch {
    // More than the members that the log has.
    return false;
  }
}

export const amountOf = (heads: number, weights: number[] | undefined): Amount => ({
  heads,
  weight: weights?.reduce((sum, weight) => sum + weight, 0) ?? heads,
});
