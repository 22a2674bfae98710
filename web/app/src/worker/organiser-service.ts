import {
  addMembers,
  type ChairOrder,
  correctMember,
  type DrawRequest,
  findInRoll,
  isPollPlan,
  isRegisterPlan,
  isRoomPlan,
  keptVote,
  linkAt,
  lockOrganiserFile,
  type Membership,
  membershipOf,
  type Network,
  type Organiser,
  type People,
  type Person,
  type PersonalLink,
  type PollRequest,
  personalLinks,
  type RegisterPollRequest,
  type RegisterRequest,
  type Roll,
  readEntrants,
  removeMember,
  replaceMember,
  roomLimits,
  type SignedAct,
} from 'ostraka';
import type { ListChoices } from 'ostraka/members';
import { refusal } from '../failure.ts';
import type { GivenOrder } from '../organiser/order.ts';
import { gather } from '../storage/backup.ts';
import {
  amendIssued,
  changeMembers,
  type DrawRecord,
  type Issued,
  loadRoll,
  markOpened,
  type Owner,
  type PollState,
  saveDraw,
  saveIssued,
} from '../storage/organiser.ts';
import {
  acceptedMembers,
  issueFor,
  type MemberPreview,
  type MemberSource,
  previewMembers,
  readMemberFile,
} from './members.ts';
import { Orders } from './orders.ts';

export type Members = MemberSource | { of: string };

/** An organiser's work. A roll can be large, so the page sees only the part that it shows. */
export class OrganiserService {
  readonly #network: Network;
  readonly #organiser: Organiser;
  readonly #orders: Orders;
  readonly #owner: Owner;
  readonly #page: string;
  readonly #link: string;

  constructor(network: Network, secret: string, page: string) {
    this.#network = network;
    this.#organiser = network.organiser(secret);
    this.#owner = { network: network.id, organiser: this.#organiser.publicKey };
    this.#orders = new Orders(network, this.#organiser, this.#owner, (id) => this.open(id));
    this.#page = page;
    this.#link = linkAt(page, { role: 'organiser', network: network.id, secret });
  }

  owner(): Owner {
    return this.#owner;
  }

  /** Plans the poll and saves it. Nothing is sent until {@link open}, so no link can be lost. */
  async create(request: Omit<PollRequest, 'voters'>, voters: MemberSource, draft: number): Promise<string> {
    const { issue, ...people } = await issueFor(voters);
    return this.#keep({ plan: this.#organiser.plan({ ...request, voters: issue }), ...people }, draft);
  }

  /** Like {@link create}, for a register's members. */
  async createFor(register: string, request: RegisterPollRequest, draft?: number): Promise<string> {
    return this.#keep(await this.#organiser.planFor(await this.#membership(register), request), draft);
  }

  /** Like {@link create}. The members are a number, a list, or those of an earlier poll or meeting. */
  async createRoom(title: string, members: Members, how: 'by-size' | 'room'): Promise<string> {
    const { issue, ...people } = await this.#membersOf(members);
    const size = typeof issue === 'number' ? issue : issue.length;
    if (how === 'by-size' && size > roomLimits().maxSeats)
      return this.#keepRegister({ title, members: size }, people);
    return this.#keep({ plan: this.#organiser.planRoom({ title, members: issue }), ...people });
  }

  async createRegister(title: string, members: MemberSource, isEnrolled: boolean): Promise<string> {
    const { issue, ...people } = await issueFor(members);
    return this.#keepRegister({ title, members: issue, isEnrolled }, people);
  }

  /** Publishes what was saved. */
  async open(id: string, onProgress?: (done: number, steps: number) => void): Promise<void> {
    await this.#organiser.open((await this.#roll(id)).plan, onProgress);
    await markOpened(this.#owner, id);
  }

  async addMembers(register: Issued, members: Exclude<MemberSource, number>): Promise<void> {
    const people = await acceptedMembers(members);
    await changeMembers(this.#owner, register, (roll) => addMembers(roll, people));
  }

  /** `at` counts from 0. */
  async changeMember(
    register: Issued,
    at: number,
    how: 'correct' | 'replace' | 'remove',
    typed: Person,
  ): Promise<void> {
    const person = how === 'remove' ? typed : (await import('ostraka/members')).checkPerson(typed);
    const change = { correct: correctMember, replace: replaceMember, remove: removeMember }[how];
    await changeMembers(this.#owner, register, (roll) => change(roll, at, person));
  }

  /** The numbers of the members who have no key yet. */
  async unenrolled(register: string): Promise<number[]> {
    const keys = await this.#organiser.keysOf((await this.#membership(register)).plan);
    return keys.flatMap((key, at) => (key ? [] : [at + 1]));
  }

  /** The file, and the polls and meetings that are in it. */
  async backup(passphrase: string): Promise<{ file: Blob; ids: string[] }> {
    const data = await gather(this.#owner, this.#link);
    return { file: await lockOrganiserFile(data, passphrase), ids: data.votes.map(({ id }) => id) };
  }

  /** Nothing is sent. */
  sign(room: string, order: ChairOrder): Promise<SignedAct> {
    return this.#organiser.chair(room).sign(order);
  }

  settle(id: string, given: GivenOrder): Promise<void> {
    return this.#orders.settle(id, given);
  }

  /** Finds it on the log, and keeps what can no longer change. Gives a poll's state. */
  async review({ kind, id, opened }: Issued): Promise<PollState | undefined> {
    const status = await this.#network[kind === 'meeting' ? 'room' : kind](id).status();
    if (!opened) await markOpened(this.#owner, id);
    if (!('stage' in status)) return undefined;
    const state = { stage: status.stage, opensAt: status.opensAt, closesAt: status.closesAt };
    if (state.stage === 'closed' || state.stage === 'cancelled')
      await amendIssued(this.#owner, id, { end: state });
    return state;
  }

  readMemberFile(file: Blob): ReturnType<typeof readMemberFile> {
    return readMemberFile(file);
  }

  previewMembers(list: string, choices: ListChoices): Promise<MemberPreview> {
    return previewMembers(list, choices);
  }

  /** A file's names, one a line. */
  readNames(file: Uint8Array): string {
    return readEntrants(file).join('\n');
  }

  entrants(names: string): string[] {
    return readEntrants(names);
  }

  previewNames(names: string): { count: number; first: string; last: string } {
    const entrants = readEntrants(names);
    return { count: entrants.length, first: entrants[0] ?? '', last: entrants.at(-1) ?? '' };
  }

  /** Like {@link create}. */
  async createDraw(names: string, terms: Omit<DrawRequest, 'entrants'>): Promise<string> {
    const { info, fragment } = await this.#organiser.planDraw({ ...terms, entrants: readEntrants(names) });
    const { id, title, entrants } = info;
    const kept = { id, title, entrants: entrants.length, createdAt: Date.now(), fragment };
    await saveDraw(this.#owner, { ...kept, isUnconfirmed: true });
    return id;
  }

  async openDraw({ isUnconfirmed: _, ...draw }: DrawRecord): Promise<void> {
    await this.#organiser.openDraw(draw.fragment);
    await saveDraw(this.#owner, draw);
  }

  /**
   * A page of the voters whose name or address contains the search, or whose number it is. It is the last page
   * if there are too few for the one that is asked for.
   */
  async links(id: string, search: string, page: number, size: number) {
    const roll = await this.#roll(id);
    const found = findInRoll(roll, search);
    const from = size * Math.max(0, Math.min(page, Math.ceil(found.length / size) - 1));
    return {
      from,
      found: found.length,
      links: personalLinks(this.#organiser, roll, this.#page, found.slice(from, from + size)),
    };
  }

  async allLinks(id: string): Promise<PersonalLink[]> {
    return personalLinks(this.#organiser, await this.#roll(id), this.#page);
  }

  /** How many of its people have one. */
  async addresses(id: string): Promise<number> {
    return (await this.#roll(id)).emails?.filter(Boolean).length ?? 0;
  }

  /** One line a voter, with the name first if there is one. */
  async linksAsText(id: string): Promise<string> {
    const links = await this.allLinks(id);
    return links.map(({ name, link }) => (name ? `${name}: ${link}` : link)).join('\n');
  }

  async linksAsCsv(id: string): Promise<string> {
    return (await import('ostraka/members')).linksAsCsv(await this.allLinks(id));
  }

  async identify(poll: string, keys: string[]): Promise<Pick<PersonalLink, 'number' | 'name'>[]> {
    const { plan, names } = await this.#roll(poll);
    const indices = isPollPlan(plan) ? this.#organiser.identify(plan, keys) : [];
    return indices.map((index) => ({ number: index + 1, name: names[index] }));
  }

  async #keep(roll: Roll, draft?: number): Promise<string> {
    await saveIssued(this.#owner, keptVote(roll), draft);
    return roll.plan.id;
  }

  #keepRegister(request: RegisterRequest, people: People): Promise<string> {
    return this.#keep(membershipOf(this.#organiser.planRegister(request), people));
  }

  async #membership(id: string): Promise<Membership> {
    return (await this.#roll(id)) as Membership;
  }

  async #membersOf(
    members: Members,
  ): Promise<{ issue: number | string[]; names: string[]; emails: string[] }> {
    if (typeof members === 'number' || 'list' in members) return issueFor(members);
    const { plan, names, emails = [] } = await this.#roll(members.of);
    // A meeting numbers its members anew, so a poll's numbers become their names.
    const keepsLabels = names.length > 0 || isRoomPlan(plan);
    return {
      issue: isRegisterPlan(plan) ? plan.secrets.length : plan.secrets,
      emails,
      names: keepsLabels ? names : plan.secrets.map((_, at) => `Voter ${at + 1}`),
    };
  }

  async #roll(id: string): Promise<Roll> {
    const roll = await loadRoll(this.#owner, id);
    if (!roll) throw refusal('invalid-input', 'this browser no longer holds the voters’ links');
    return roll;
  }
}
