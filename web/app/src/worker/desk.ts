import { proxy } from 'comlink';
import {
  type DrawRequest,
  encodeLink,
  type Network,
  type Organiser,
  type PollRequest,
  readEntrants,
} from 'ostraka';
import { refusal } from '../failure.ts';
import {
  loadRoll,
  markOpened,
  type Owner,
  type Roll,
  saveDraw,
  savePoll,
  saveRoom,
} from '../storage/organiser.ts';
import {
  type MemberPreview,
  type MemberSource,
  peopleOf,
  previewMembers,
  readMemberFile,
} from './members.ts';

export interface VoterLink {
  /** From 1. A member's is the one by which the meeting knows them. */
  number: number;
  name: string | undefined;
  email: string;
  link: string;
}

export type Members = MemberSource | { of: string };

/** An organiser's work. A roll can be large, so the page sees only the part that it shows. */
export class Desk {
  readonly #network: Network;
  readonly #organiser: Organiser;
  readonly #owner: Owner;
  readonly #page: string;

  constructor(network: Network, secret: string, page: string) {
    this.#network = network;
    this.#organiser = network.organiser(secret);
    this.#owner = { network: network.id, organiser: this.#organiser.publicKey };
    this.#page = page;
  }

  owner(): Owner {
    return this.#owner;
  }

  /** Plans the poll and saves it. Nothing is sent until {@link open}, so no link can be lost. */
  async create(request: Omit<PollRequest, 'voters'>, voters: MemberSource, draft: number): Promise<string> {
    const { issue, ...people } = await peopleOf(voters);
    const plan = this.#organiser.plan({ ...request, voters: issue });
    await savePoll(this.#owner, { plan, ...people }, draft);
    return plan.id;
  }

  /** Like {@link create}. The members are a number, a list, or those of an earlier poll or meeting. */
  async createRoom(title: string, members: Members): Promise<string> {
    const { issue, ...people } = await this.#membersOf(members);
    const plan = this.#organiser.planRoom({ title, members: issue });
    await saveRoom(this.#owner, { plan, ...people });
    return plan.id;
  }

  /** Publishes a saved poll or meeting. */
  async open(id: string, onProgress: (done: number, steps: number) => void): Promise<void> {
    const { plan } = await this.#roll(id);
    const onLog = 'numbers' in plan ? this.#network.room(id) : this.#network.poll(id);
    // An earlier try may have succeeded unseen, and a poll's deadline may have passed since.
    if (!(await onLog.status().catch(() => undefined)))
      await ('numbers' in plan ? this.#organiser.openRoom(plan) : this.#organiser.open(plan, onProgress));
    await markOpened(this.#owner, id);
  }

  chair(room: string) {
    return proxy(this.#organiser.chair(room));
  }

  close(poll: string): Promise<void> {
    return this.#organiser.close(poll);
  }

  readMemberFile(file: Blob): Promise<string> {
    return readMemberFile(file);
  }

  previewMembers(list: string): Promise<MemberPreview> {
    return previewMembers(list);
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

  observerLink(poll: string): string {
    return new URL(`#${encodeLink({ role: 'observer', network: this.#network.id, poll })}`, this.#page).href;
  }

  /** Part of the voters whose name or address contains the search, or whose number it is. */
  async links(id: string, search: string, from: number, to: number) {
    const roll = await this.#roll(id);
    const wanted = search.trim().toLowerCase();
    const found = listed(roll).filter(
      (index) =>
        !wanted ||
        wanted === `${numberOf(roll, index)}` ||
        `${roll.names[index] ?? ''} ${roll.emails?.[index] ?? ''}`.toLowerCase().includes(wanted),
    );
    return { found: found.length, links: this.#linksOf(roll, found.slice(from, to)) };
  }

  async allLinks(id: string): Promise<VoterLink[]> {
    const roll = await this.#roll(id);
    return this.#linksOf(roll, listed(roll));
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
    const [links, { toCsv }] = [await this.allLinks(id), await import('ostraka/members')];
    return toCsv([
      ['Number', 'Name', 'Email', 'Link'],
      ...links.map(({ number, name = '', email, link }) => [
        `${number}`,
        name === email ? '' : name,
        email,
        link,
      ]),
    ]);
  }

  async identify(poll: string, keys: string[]): Promise<Pick<VoterLink, 'number' | 'name'>[]> {
    const { plan, names } = await this.#roll(poll);
    const indices = 'numbers' in plan ? [] : this.#organiser.identify(plan, keys);
    return indices.map((index) => ({ number: index + 1, name: names[index] }));
  }

  async #membersOf(
    members: Members,
  ): Promise<{ issue: number | string[]; names: string[]; emails: string[] }> {
    if (typeof members === 'number' || 'list' in members) return peopleOf(members);
    const { plan, names, emails = [] } = await this.#roll(members.of);
    // A meeting numbers its members anew, so a poll's numbers become their names.
    const keepsLabels = names.length > 0 || 'numbers' in plan;
    return {
      issue: plan.secrets,
      emails,
      names: keepsLabels ? names : plan.secrets.map((_, at) => `Voter ${at + 1}`),
    };
  }

  #linksOf(roll: Roll, indices: number[]): VoterLink[] {
    const { plan, names } = roll;
    const secrets = indices.map((index) => plan.secrets[index] ?? '');
    const links =
      'numbers' in plan
        ? this.#organiser.memberLinks({ ...plan, secrets }, this.#page)
        : this.#organiser.voterLinks({ ...plan, secrets }, this.#page);
    return indices.map((index, at) => ({
      number: numberOf(roll, index),
      name: names[index],
      email: roll.emails?.[index] ?? '',
      link: links[at] ?? '',
    }));
  }

  async #roll(id: string): Promise<Roll> {
    const roll = await loadRoll(this.#owner, id);
    if (!roll) throw refusal('invalid-input', 'this browser no longer holds the voters’ links');
    return roll;
  }
}

function numberOf({ plan }: Roll, index: number): number {
  return 1 + (('numbers' in plan ? plan.numbers[index] : undefined) ?? index);
}

/** Names stay in the order typed, and the nameless go by number. */
function listed(roll: Roll): number[] {
  const indices = [...roll.plan.secrets.keys()];
  return roll.names.length > 0 ? indices : indices.sort((a, b) => numberOf(roll, a) - numberOf(roll, b));
}
