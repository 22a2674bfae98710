import {
  type DrawRequest,
  encodeLink,
  type Network,
  type Organiser,
  type PollRequest,
  readEntrants,
} from 'ostraka';
import { refusal } from '../failure.ts';
import { loadRoll, markOpened, type Owner, type Roll, saveDraw, savePoll } from '../storage/organiser.ts';
import { toCsv } from './csv.ts';

export interface VoterLink {
  /** From 1. */
  number: number;
  name: string | undefined;
  link: string;
}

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
  async create(request: PollRequest, names: string[], draft: number): Promise<string> {
    const plan = this.#organiser.plan(request);
    await savePoll(this.#owner, { plan, names }, draft);
    return plan.id;
  }

  async open(poll: string, onProgress: (done: number, steps: number) => void): Promise<void> {
    // An earlier try may have succeeded unseen, and the deadline may have passed since.
    const logged = await this.#network
      .poll(poll)
      .status()
      .catch(() => undefined);
    if (!logged) await this.#organiser.open((await this.#roll(poll)).plan, onProgress);
    await markOpened(this.#owner, poll);
  }

  close(poll: string): Promise<void> {
    return this.#organiser.close(poll);
  }

  /** A file's names, one a line. */
  readNames(file: Uint8Array): string {
    return readEntrants(file).join('\n');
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

  /** Part of the voters whose name contains the search, or whose number it is. */
  async links(poll: string, search: string, from: number, to: number) {
    const roll = await this.#roll(poll);
    const wanted = search.trim().toLowerCase();
    const found = [...roll.plan.secrets.keys()].filter(
      (index) => !wanted || wanted === `${index + 1}` || roll.names[index]?.toLowerCase().includes(wanted),
    );
    return { found: found.length, links: this.#linksOf(roll, found.slice(from, to)) };
  }

  /** One line a voter, with the name first if there is one. */
  async linksAsText(poll: string): Promise<string> {
    const links = await this.#allLinks(poll);
    return links.map(({ name, link }) => (name ? `${name}: ${link}` : link)).join('\n');
  }

  async linksAsCsv(poll: string): Promise<string> {
    const links = await this.#allLinks(poll);
    return toCsv([
      ['Number', 'Name', 'Link'],
      ...links.map((row) => [`${row.number}`, row.name ?? '', row.link]),
    ]);
  }

  async identify(poll: string, keys: string[]): Promise<Omit<VoterLink, 'link'>[]> {
    const { plan, names } = await this.#roll(poll);
    return this.#organiser.identify(plan, keys).map((index) => ({ number: index + 1, name: names[index] }));
  }

  async #allLinks(poll: string): Promise<VoterLink[]> {
    const roll = await this.#roll(poll);
    return this.#linksOf(roll, [...roll.plan.secrets.keys()]);
  }

  #linksOf({ plan, names }: Roll, indices: number[]): VoterLink[] {
    const secrets = indices.map((index) => plan.secrets[index] ?? '');
    const links = this.#organiser.voterLinks({ ...plan, secrets }, this.#page);
    return indices.map((index, at) => ({ number: index + 1, name: names[index], link: links[at] ?? '' }));
  }

  async #roll(poll: string): Promise<Roll> {
    const roll = await loadRoll(this.#owner, poll);
    if (!roll) throw refusal('invalid-input', 'this browser no longer holds the voters’ links');
    return roll;
  }
}
