import { createLibp2p } from 'libp2p';
import { type BallotStore, browserStore, memoryStore } from './ballot-store.ts';
import type { Board } from './board.ts';
import { Admission, hasWholeCore, load, type RelayInfo } from './core.ts';
import { dialAhead, type EarlyDials } from './dial-ahead.ts';
import { type Directory, type DirectoryStore, fetchDirectory, findDirectory, viewOf } from './directory.ts';
import { Draw } from './draw.ts';
import { Federation } from './federation.ts';
import { MAX_LINKS } from './links.ts';
import { askForLink } from './mailer.ts';
import type { Meeting } from './meeting/meeting.ts';
import type { MinutesOptions } from './meeting/minutes.ts';
import type { Participant } from './meeting/participant.ts';
import type { OpenMesh } from './mesh/types.ts';
import { type BeaconState, Monitor } from './monitor.ts';
import type { Official } from './official.ts';
import { Organiser } from './organiser.ts';
import { Poll } from './poll.ts';
import { Register } from './register.ts';
import { Relays } from './relays.ts';
import { Attendee } from './room/attendee.ts';
import { Room } from './room/room.ts';
import { browserSeatStore, journalName, memorySeatStore, type SeatStore } from './room/seat-store.ts';
import { fetchRound, type ProvenRound } from './rounds.ts';
import { libp2pOptions } from './transport.ts';
import { type Trust, trustOf } from './trust.ts';
import { sleep } from './util.ts';
import { Voter } from './voter.ts';

/** How long `connect` waits to hear which rules hold. */
const RULES_MILLIS = 5_000;

export interface ConnectOptions {
  /** The address of the pages, beside which `network.json` is served; or that file's contents. */
  from: string | URL | Directory;
  /**
   * The network id from a link. Everything else is verified against it. With a promise, as of a link that waits for
   * `loadForVoting`, the relays are dialled meanwhile.
   */
  network: string | Promise<string>;
  /** By default IndexedDB where there is one, and otherwise memory. */
  store?: BallotStore;
  /** With one, a host that has answered once is not needed again: any relay will do. */
  directories?: DirectoryStore;
}

export interface AttendOptions {
  room: string;
  secret: string;
  /** `openMesh` of `ostraka/mesh`. Workers have no WebRTC, so there it is `remoteMesh` of `ostraka/mesh/remote`. */
  mesh: OpenMesh;
  /** By default IndexedDB where there is one, and otherwise memory. */
  store?: SeatStore;
}

/** Connects under a fresh libp2p identity, which has nothing to do with any voter's key. */
export async function connect({ from, network, store, directories }: ConnectOptions): Promise<Network> {
  const find = async (): Promise<Directory> =>
    typeof from === 'string' || from instanceof URL ? findDirectory(from, directories) : from;
  const connected = new Network(
    await reachRelays(find, network),
    store ?? (typeof indexedDB === 'undefined' ? memoryStore() : browserStore()),
  );
  if (hasWholeCore()) await connected.learnRules();
  return connected;
}

async function reachRelays(
  find: () => Promise<Directory>,
  network: ConnectOptions['network'],
): Promise<Relays> {
  const node = await createLibp2p(libp2pOptions());
  const approach = async (): Promise<[Directory, EarlyDials?]> => {
    const directory = await find();
    return network instanceof Promise ? [directory, dialAhead(node, directory, MAX_LINKS)] : [directory];
  };
  try {
    // The core is not loaded before then, since its caller may be loading a part of it.
    const [[directory, early]] = await Promise.all([approach(), Promise.resolve(network).then(() => load())]);
    return new Relays(node, viewOf(directory, (await network) ?? ''), directory, find, early);
  } catch (error) {
    await node.stop();
    throw error;
  }
}

/** The id of the network that a host serves. It is only the host's word, so show it to be compared. */
export async function networkAt(from: string | URL): Promise<string> {
  const [directory] = await Promise.all([fetchDirectory(from), load()]);
  const view = viewOf(directory);
  const { id } = view.info();
  view.free();
  return id;
}

/** A connection to a network's relays. It reconnects by itself until it is closed. */
export class Network {
  readonly id: string;
  readonly federation: Federation;
  /** The least time between two rounds of the beacon, in milliseconds. */
  readonly period: number;
  /** How many rounds an epoch has. */
  readonly epochRounds: number;
  readonly #relays: Relays;
  readonly #store: BallotStore;
  readonly #seats = typeof indexedDB === 'undefined' ? memorySeatStore() : browserSeatStore();
  readonly #polls = new Map<string, Poll>();
  readonly #registers = new Map<string, Register>();
  readonly #meetings = new Map<string, Meeting>();
  readonly #rooms = new Map<string, Room>();

  /** @internal Use {@link connect}. */
  constructor(relays: Relays, store: BallotStore) {
    this.id = relays.info.id;
    this.federation = new Federation(relays);
    this.period = relays.info.period;
    this.epochRounds = relays.info.epochBlocks;
    this.#relays = relays;
    this.#store = store;
  }

  /** The latest committee that has been proved. */
  get relays(): RelayInfo[] {
    return this.#relays.info.relays;
  }

  /** Who runs those relays, and how many of them would have to collude. */
  get trust(): Trust {
    return trustOf(this.relays, this.#relays.info.founders);
  }

  /** The latest `network.json`. Its addresses are the host's word. */
  get directory(): Directory {
    return this.#relays.directory;
  }

  /** The version of the rules, as far as this connection has seen. Plans are made for it. */
  get rules(): number {
    return this.#relays.view.info().rules;
  }

  /** Whether a mailer can make links here. */
  get hasMailer(): boolean {
    // The voters' part of the core does not read the rules.
    return this.#relays.directory.mailer !== undefined && (this.rules > 1 || !hasWholeCore());
  }

  /** @internal The genesis states only the first rules. If the relays are silent, what is known stays. */
  async learnRules(): Promise<void> {
    if (this.rules >= this.#relays.info.latestRules) return;
    const read = new AbortController();
    const done = (): void => read.abort();
    this.federation.status().then(done, done);
    await sleep(RULES_MILLIS, read.signal);
  }

  /** `sponsor` is the relay that the organiser's first order consents to. Orders fail until it has admitted them. */
  organiser(secret: string, sponsor?: number): Organiser {
    return new Organiser(this.#relays, secret, this, sponsor);
  }

  /** With the secret of an official's link. Like {@link board}, it is loaded on demand, since voters need neither. */
  async official(secret: string): Promise<Official> {
    return new (await import('./official.ts')).Official(this, secret);
  }

  /** The officials of the poll or register with this id. Throws `no-officials` if it has none. */
  async board(id: string): Promise<Board> {
    return (await import('./board.ts')).Board.open(this.#relays, this, id);
  }

  /** Whether a relay has admitted the organiser with this public key. */
  async admits(organiser: string): Promise<boolean> {
    const query = new Admission(organiser);
    try {
      await this.#relays.run(query);
      return query.isAdmitted();
    } finally {
      query.free();
    }
  }

  /** Has the mailer send the link to a poll or register again, if it made one for this address. It resolves alike for any. */
  askForLink(subject: string, email: string): Promise<void> {
    return askForLink(this.#relays, subject, email);
  }

  poll(id: string): Poll {
    return this.#follow(id, undefined);
  }

  /** Downloads the voter's ring and its ballot list. */
  async voter({ poll, secret }: { poll: string; secret: string }): Promise<Voter> {
    const summary = this.poll(poll);
    const { voters, rings } = await summary.known();
    const ring = summary.follower.ringOf(secret);
    return Voter.open({
      relays: this.#relays,
      poll: this.#follow(poll, ring, voters / rings),
      ring,
      secret,
      store: this.#store,
    });
  }

  register(id: string): Register {
    const register = this.#registers.get(id) ?? new Register(this.#relays, id, this.#store);
    this.#registers.set(id, register);
    return register;
  }

  /** The time by the relays' clocks, which deadlines go by. */
  now(): number {
    return this.#relays.view.time(Date.now());
  }

  /** This and the next two are loaded on demand, since a poll's voters need none of them. */
  async meeting(id: string): Promise<Meeting> {
    const { Meeting } = await import('./meeting/meeting.ts');
    const meeting = this.#meetings.get(id) ?? new Meeting(this.#relays, id);
    this.#meetings.set(id, meeting);
    return meeting;
  }

  /** `secret` is that of a standing link, or an enrolled one. The device's keys are kept in the store. */
  async participant({ meeting, secret }: { meeting: string; secret: string }): Promise<Participant> {
    const [network, store] = [this.id, this.#store];
    const apart = async (task: (relays: Relays) => Promise<void>): Promise<void> => {
      const other = await connect({ from: this.directory, network, store });
      await task(other.#relays).finally(() => other.close());
    };
    const { Participant } = await import('./meeting/participant.ts');
    return Participant.open({ network, meeting: await this.meeting(meeting), secret, store, apart });
  }

  /** The meeting so far, as a zip for `verifyFile`, with no names. It waits for a count that is under way. */
  async minutes(meeting: string, options?: MinutesOptions): Promise<Blob> {
    return (await import('./meeting/minutes.ts')).gatherMinutes(this, await this.meeting(meeting), options);
  }

  room(id: string): Room {
    const room = this.#rooms.get(id) ?? new Room(this.#relays, id);
    this.#rooms.set(id, room);
    return room;
  }

  /** Joins a room as a member. Throws `outsider` for a secret that is not on its roll. */
  attend({ room, secret, mesh, store = this.#seats }: AttendOptions): Promise<Attendee> {
    return Attendee.open({ relays: this.#relays, room: this.room(room), secret, openMesh: mesh, store });
  }

  /** Erases what a device has stored in a room that its meeting has left for good, its share of the key above all. */
  async forgetSeat({ room, secret, store = this.#seats }: Omit<AttendOptions, 'mesh'>): Promise<void> {
    const journal = await store.open(journalName(this.id, room, secret), () => undefined);
    await journal
      .write([{ type: 'clear', from: Uint8Array.of(0), to: Uint8Array.of(255) }])
      .finally(() => journal.close());
  }

  /** A round of the beacon, by default the latest. Throws `no-round` for one that is still to come. */
  round(round?: number): Promise<ProvenRound> {
    return fetchRound(this.#relays, round);
  }

  /**
   * Follows the beacon on every connected relay, until the returned function is called. The listener hears
   * of each round, and at least once a second. Other calls on this connection take up to a period longer.
   */
  monitor(listener: (state: BeaconState) => void): () => void {
    return new Monitor(this.#relays, listener).stop;
  }

  /** `fragment` is what follows `#draw/` in the draw's link. */
  draw(fragment: string): Draw {
    return new Draw(this.#relays, fragment);
  }

  close(): Promise<void> {
    return this.#relays.close();
  }

  #follow(id: string, ring: number | undefined, ringSize?: number): Poll {
    const key = `${id}/${ring}`;
    const poll = this.#polls.get(key) ?? new Poll(this.#relays, id, ring, ringSize);
    this.#polls.set(key, poll);
    return poll;
  }
}
