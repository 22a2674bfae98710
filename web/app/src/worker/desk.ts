import { proxy } from 'comlink';
import {
  addMembers,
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
} from 'ostraka';
import type { ListChoices } from 'ostraka/members';
import { refusal } from '../failure.ts';
import { gather } from '../storage/backup.ts';
import {
  changeMembers,
  type Issued,
  loadRoll,
  markOpened,
  type Owner,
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

export type Members = MemberSource | { of: string };

/** An organiser's work. A roll can be large, so the page sees only the part that it shows. */
export class Desk {
  readonly #organiser: Organiser;
  readonly #owner: Owner;
  readonly #page: string;
  readonly #link: string;

  constructor(network: Network, secret: string, page: string) {
    this.#organiser = network.organiser(secret);
    this.#owner = { network: network.id, organiser: this.#organiser.publicKey };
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

  chair(room: string) {
    return proxy(this.#organiser.chair(room));
  }

  close(poll: string): Promise<void> {
    return this.#organiser.close(poll);
  }

  extend(poll: string, closesAt: number): Promise<void> {
    return this.#organiser.extend(poll, closesAt);
  }

  cancel(poll: string): Promise<void> {
    return this.#organiser.cancel(poll);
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

  /** Logs a draw and saves it. One that is logged and not saved does no harm, as nobody has its link. */
  async draw(names: string, terms: Omit<DrawRequest, 'entrants'>): Promise<string> {
    const { info, fragment } = await this.#organiser.draw({ ...terms, entrants: readEntrants(names) });
    const { id, title, entrants } = info;
    await saveDraw(this.#owner, { id, title, entrants: entrants.length, createdAt: Date.now(), fragment });
    return id;
  }

  /** Part of the voters whose name or address contains the search, or whose number it is. */
  async links(id: string, search: string, from: number, to: number) {
    const roll = await this.#roll(id);
    const found = findInRoll(roll, search);
    return {
      found: found.length,
      links: personalLinks(this.#organiser, roll, this.#page, found.slice(from, to)),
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
