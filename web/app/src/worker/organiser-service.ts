import { type ProxyMarked, proxy } from 'comlink';
import {
  type Delivery,
  type DrawRequest,
  findInRoll,
  isPollPlan,
  keptVote,
  type Letter,
  limits,
  linkAt,
  lockOrganiserFile,
  MAILER_LIMITS,
  type MeetingSettings,
  type Membership,
  mayNeedRunoff,
  membershipOf,
  type Network,
  type Organiser,
  type People,
  type PersonalLink,
  type PollPlan,
  type PollRequest,
  personalLinks,
  publicKeyAt,
  quorumOf,
  type RegisterPollRequest,
  type RegisterRequest,
  type Roll,
  readEntrants,
  weightsOf,
} from 'ostraka';
import type { ListChoices } from 'ostraka/members';
import { explained, failureOf, isNotOnLog, refusal } from '../failure.ts';
import type { GivenOrder } from '../organiser/order.ts';
import type { PlannedTerms } from '../organiser/replan.ts';
import { gather } from '../storage/backup.ts';
import {
  amendIssued,
  type DrawRecord,
  forgetIssued,
  forgetLinks,
  type Issued,
  loadIssued,
  markOpened,
  type Owner,
  type PollState,
  saveDraw,
} from '../storage/organiser.ts';
import { RollCache, saveIssued } from '../storage/rolls.ts';
import { amountOf, Chairing } from './chairing.ts';
import { Electorate } from './electorate.ts';
import { checkLetter, Mailing } from './mailing.ts';
import {
  issueFor,
  type MemberPreview,
  type MemberSource,
  previewMembers,
  readMemberFile,
} from './members.ts';
import { Orders } from './orders.ts';
import { planFault } from './plan-faults.ts';
import { Proposals } from './proposals.ts';
import { RollChanges } from './roll-changes.ts';
import { Runoffs } from './runoffs.ts';

/** What is kept beside a new plan. With a `letter`, the mailer makes the links of those who have an address. */
export type Particulars = Pick<Issued, 'draft' | 'convener' | 'isForRounds' | 'runoffOf' | 'weightFactor'> & {
  letter?: Letter | undefined;
};

/** What the network lets an organiser do. */
export interface Offers {
  /** Whether this host takes requests for admission. */
  hasDesk: boolean;
  hasMailer: boolean;
  /** The relay that has admitted the mailer. */
  mailerRelay: number | undefined;
  /** Whether new polls are of version 2. */
  hasSafeguards: boolean;
  maxReminders: number;
}

/** Whom a list shows: everyone, those whose link the organiser made, or those whose mail is in one state. */
export type Shown = 'all' | 'card' | Delivery['state'];

export interface Listed extends PersonalLink {
  /** The public key, which stays when places shift. */
  id: string;
  delivery: Delivery | undefined;
  weight: number | undefined;
}

export interface ListPage {
  from: number;
  found: number;
  people: Listed[];
}

/** An organiser's work. A roll can be large, so the page sees only the part that it shows. */
export class OrganiserService {
  readonly mail: Mailing & ProxyMarked;
  readonly changes: RollChanges & ProxyMarked;
  readonly electorate: Electorate & ProxyMarked;
  readonly proposals: Proposals & ProxyMarked;
  readonly runoffs: Runoffs & ProxyMarked;
  readonly meetings: Chairing & ProxyMarked;
  readonly #rolls: RollCache;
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
    this.#rolls = new RollCache(this.#owner);
    this.mail = proxy(new Mailing(network, this.#organiser, this.#owner, this.#rolls));
    this.changes = proxy(new RollChanges(network, this.#organiser, this.#owner, this.#rolls));
    this.electorate = proxy(new Electorate(network, this.#organiser, this.#rolls));
    this.proposals = proxy(new Proposals(network, this.#organiser, this.#owner, this.#rolls));
    this.runoffs = proxy(
      new Runoffs(network, this.#owner, this.mail, (...asked) => this.createFor(...asked)),
    );
    this.meetings = proxy(new Chairing(network, this.#organiser, this.#owner, this.#rolls, this.proposals));
    this.#orders = new Orders(network, this.#organiser, this.#owner, this.meetings, (id) => this.open(id));
    this.#page = page;
    this.#link = linkAt(page, { role: 'organiser', network: network.id, secret });
  }

  owner(): Owner {
    return this.#owner;
  }

  offers(): Offers {
    const { hasMailer, rules, directory } = this.#network;
    return {
      hasDesk: Boolean(directory.hasDesk),
      hasMailer,
      mailerRelay: directory.mailer?.relay,
      hasSafeguards: rules > 1,
      maxReminders: MAILER_LIMITS.reminders,
    };
  }

  isAdmitted(): Promise<boolean> {
    return this.#network.admits(this.#owner.organiser);
  }

  /** Plans the poll and saves it. The relays hear nothing until {@link open}, so no link can be lost. */
  async create(
    request: Omit<PollRequest, 'voters'>,
    voters: MemberSource,
    { letter, ...more }: Particulars,
  ): Promise<string> {
    if (mayNeedRunoff(request.form)) return this.#createFirstRound(request, voters, { letter, ...more });
    const { issue, members, people, scale } = await issueFor(voters);
    if (letter && people.emails.some(Boolean)) {
      checkLetter(letter);
      return this.#keep(await this.#organiser.planMailed(request, members), { ...more, ...scale, letter });
    }
    const plan = this.#organiser.plan({
      ...request,
      remindsOnlyAbsent: false,
      voters: issue,
      weights: people.weights,
    });
    return this.#keep({ plan, ...people }, { ...more, ...scale });
  }

  /** Like {@link create}, for a register's members. With a `letter`, the mailer is to tell them of it. */
  async createFor(register: string, request: RegisterPollRequest, more: Particulars = {}): Promise<string> {
    if (more.letter) checkLetter(more.letter);
    return this.#keep(await this.#organiser.planFor(await this.#membership(register), request), more);
  }

  async createRegister(
    { title, isEnrolled = false, board }: Omit<RegisterRequest, 'members'>,
    source: MemberSource,
    { letter, ...more }: Particulars,
  ): Promise<string> {
    const { issue, members, people, scale } = await issueFor(source);
    if (isEnrolled || !letter || !people.emails.some(Boolean))
      return this.#keepRegister({ title, members: issue, isEnrolled, board }, people, { ...more, ...scale });
    checkLetter(letter);
    return this.#keep(await this.#organiser.planMailedRegister({ title, board }, members), {
      ...more,
      ...scale,
      letter,
    });
  }

  /** Throws what a meeting of these members would be refused for, before any register is made of them. */
  async checkQuorum(settings: MeetingSettings, source: MemberSource): Promise<void> {
    const { issue, people } = await issueFor(source);
    quorumOf(settings, amountOf(issue, people.weights));
  }

  /** Publishes what was saved. */
  async open(id: string, onProgress?: (done: number, steps: number) => void): Promise<void> {
    const { meeting } = (await loadIssued(this.#owner, id)) ?? {};
    const register = meeting
      ? await loadIssued(this.#owner, meeting.plan.register)
      : await this.#roundsOf(id);
    if (register && !register.opened) await this.open(register.id);
    if (meeting) return this.meetings.convene(id).then(() => markOpened(this.#owner, id));
    const { plan } = await this.#rolls.load(id);
    if (!isPollPlan(plan)) await this.#organiser.open(plan, onProgress);
    else await explained(this.#openPoll(plan, onProgress), () => planFault(this.#network, plan));
    await markOpened(this.#owner, id);
  }

  /** What an unopened poll asks, and its people as a list; or nothing, if they have no names. */
  async planned(id: string): Promise<{ terms: PlannedTerms; list: string }> {
    const { plan } = await this.#rolls.load(id);
    if (!isPollPlan(plan)) throw refusal('invalid-input', 'this is not a poll');
    const { form, opensAt, closesAt, register } = plan;
    return { terms: { form, opensAt, closesAt, register }, list: register ? '' : await this.listAsText(id) };
  }

  /** Its people as the editor takes them, or nothing if they have no names. */
  async listAsText(id: string): Promise<string> {
    const roll = await this.#rolls.load(id);
    const [{ names, emails = [] }, weights] = [roll, weightsOf(roll)];
    const { toCsv } = await import('ostraka/members');
    const rows = names.map((name, at) => [
      name === emails[at] ? '' : name,
      emails[at] ?? '',
      ...(weights ? [`${weights[at]}`] : []),
    ]);
    return rows.length > 0 ? toCsv([['Name', 'Email', ...(weights ? ['Weight'] : [])], ...rows]).trim() : '';
  }

  /** Deletes a register or an unopened plan, at the mailer first. A register's polls stay, without their names. */
  async discard({ id, opened, isMailed, register, runoffOf }: Issued): Promise<void> {
    const rounds = runoffOf ? undefined : await this.#roundsOf(id);
    if (rounds) await this.discard(rounds);
    if (isMailed && !register) await this.mail.erase(id, opened);
    await forgetLinks(this.#owner, id);
    await forgetIssued(this.#owner, id);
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

  settle(id: string, given: GivenOrder): Promise<void> {
    return this.#orders.settle(id, given);
  }

  /** Finds it on the log, and keeps what can no longer change. Gives a poll's state. */
  async review({ kind, id, opened, meeting }: Issued): Promise<PollState | undefined> {
    const status = await (await this.#network[kind === 'meeting' && !meeting ? 'room' : kind](id)).status();
    if (!opened) await markOpened(this.#owner, id);
    if (!('form' in status)) return undefined;
    const state = { stage: status.stage, opensAt: status.opensAt, closesAt: status.closesAt };
    if (state.stage === 'closed' || state.stage === 'cancelled')
      await amendIssued(this.#owner, id, { end: state, voters: status.voters });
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
  async list(id: string, search: string, shown: Shown, page: number, size: number): Promise<ListPage> {
    const roll = await this.#rolls.load(id);
    const deliveryAt = (at: number): Delivery | undefined => this.mail.deliveryAt(roll, at);
    const found = findInRoll(roll, search).filter(
      (at) => shown === 'all' || shown === (roll.plan.secrets[at] ? 'card' : deliveryAt(at)?.state),
    );
    const from = size * Math.max(0, Math.min(page, Math.ceil(found.length / size) - 1));
    const places = found.slice(from, from + size);
    const links = personalLinks(this.#organiser, roll, this.#page, places);
    const people = links.map((link, index) => {
      const at = places[index] ?? 0;
      return { ...link, id: publicKeyAt(roll, at), delivery: deliveryAt(at), weight: weightsOf(roll)?.[at] };
    });
    return { from, found: found.length, people };
  }

  /** Those that were made here. */
  async allLinks(id: string): Promise<PersonalLink[]> {
    const roll = await this.#rolls.load(id);
    const places = findInRoll(roll).filter((at) => roll.plan.secrets[at]);
    return personalLinks(this.#organiser, roll, this.#page, places);
  }

  /** How many of its people have an address, and how many a link that was made here. */
  async census(id: string): Promise<{ addresses: number; ownLinks: number }> {
    const { emails = [], plan } = await this.#rolls.load(id);
    return { addresses: emails.filter(Boolean).length, ownLinks: plan.secrets.filter(Boolean).length };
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
    const { plan, names } = await this.#rolls.load(poll);
    const indices = isPollPlan(plan) ? this.#organiser.identify(plan, keys) : [];
    return indices.map((index) => ({ number: index + 1, name: names[index] }));
  }

  async #keep(roll: Roll, { letter, ...more }: Particulars = {}): Promise<string> {
    await saveIssued(this.#owner, { ...keptVote(roll), roll, ...more, ...(letter && { letter }) });
    return roll.plan.id;
  }

  /** As a poll of a register of its own, whose links can lead to a run-off too. */
  async #createFirstRound(
    { board, ...request }: Omit<PollRequest, 'voters'>,
    voters: MemberSource,
    { letter, ...more }: Particulars,
  ): Promise<string> {
    const { issue, members, people, scale } = await issueFor(voters);
    const [terms, mail] = [
      { title: request.form.title, board },
      people.emails.some(Boolean) ? letter : undefined,
    ];
    if (mail) checkLetter(mail);
    // A mistake should show before any address leaves.
    this.#organiser.plan({
      ...request,
      quorum: undefined,
      minimum: undefined,
      remindsOnlyAbsent: false,
      voters: limits().minVoters,
      weights: people.weights && [1, people.weights.reduce((sum, weight) => sum + weight, -1)],
    });
    const register = mail
      ? await this.#organiser.planMailedRegister(terms, members)
      : { plan: this.#organiser.planRegister({ ...terms, members: issue }), ...people };
    const poll = await this.#organiser.planFor(
      register,
      mail ? request : { ...request, remindsOnlyAbsent: false },
    );
    await this.#keep(register, { ...scale, isForRounds: true, letter: mail });
    return this.#keep(poll, { ...more, ...scale, letter: mail });
  }

  /** A poll's register, if that was made for its election alone. */
  async #roundsOf(poll: string): Promise<Issued | undefined> {
    const id = (await loadIssued(this.#owner, poll))?.register;
    const register = id ? await loadIssued(this.#owner, id) : undefined;
    return register?.isForRounds ? register : undefined;
  }

  #keepRegister(request: RegisterRequest, people: People, more?: Particulars): Promise<string> {
    return this.#keep(membershipOf(this.#organiser.planRegister(request), people), more);
  }

  #openPoll(plan: PollPlan, onProgress?: (done: number, steps: number) => void): Promise<void> {
    if (plan.version === 1 && this.#network.rules > 1) return this.#checkLogged(plan.id);
    const opening = this.#organiser.open(plan, onProgress);
    return plan.register && plan.safeguards?.board ? this.proposals.opening(plan.register, opening) : opening;
  }

  /** A poll of version 1 can no longer be opened, but may have been before the rules rose. */
  async #checkLogged(poll: string): Promise<void> {
    try {
      await this.#network.poll(poll).status();
    } catch (error) {
      if (!isNotOnLog(failureOf(error))) throw error;
      throw refusal('refused', 'this poll was planned before the network’s rules changed; plan it again', {
        type: 'earlier-rules',
      });
    }
  }

  async #membership(id: string): Promise<Membership> {
    return (await this.#rolls.load(id)) as Membership;
  }
}
