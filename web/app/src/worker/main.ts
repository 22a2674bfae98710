/** The worker behind one link, or behind the verify page. It lives until the page leaves that address. */
import { expose, proxy } from 'comlink';
import {
  type Answer,
  type Attendee,
  type AuditStep,
  type BeaconState,
  checkForm,
  connect,
  decodeLink,
  encodeLink,
  exportResult,
  type Form,
  type Invitation,
  type KeptVote,
  type Link,
  limits,
  load,
  loadForVoting,
  type Network,
  networkAt,
  type PollResult,
  type PollStatus,
  publicLink,
  type RoomStatus,
  readDraw,
  roomLimits,
  subjectOf,
  type VerifiedMinutes,
  verifyMinutes,
} from 'ostraka';
import { remoteMesh } from 'ostraka/mesh/remote';
import { type Failure, failureOf, refusal } from '../failure.ts';
import { type BeaconInfo, report, type UnfoldedRound, unfold } from './beacon.ts';
import { Booths, type Entrant, type Sight } from './booth.ts';
import { Desk } from './desk.ts';
import { type DrawSight, followDraw } from './draws.ts';
import { keepErrorCodes, reportPanics } from './errors.ts';
import { persevere } from './persevere.ts';
import { Records } from './records.ts';
import { type Minuted, minutesOf, type RegisterSight, watchRegister } from './registers.ts';
import { restore } from './restore.ts';
import { onlyVotes } from './roles.ts';
import { type RoomSight, type Seat, watchRoom, watchSeat } from './rooms.ts';

const network = Promise.withResolvers<Network>();
const host = Promise.withResolvers<string>();
const booths = network.promise.then((reached) => new Booths(reached));
const attendee = Promise.withResolvers<Attendee>();
const records = new Records();

async function reach(id: string, from: string, onTrouble: (trouble: Failure) => void): Promise<Network> {
  host.resolve(from);
  network.resolve(await persevere(() => connect({ from, network: id }), onTrouble));
  return network.promise;
}

const api = {
  load: (): Promise<void> => load(),

  /** Decodes the link, and tries to reach its network until that succeeds or cannot. */
  async connect(fragment: string, from: string, onTrouble: (trouble: Failure) => void): Promise<Link> {
    await (onlyVotes(fragment) ? loadForVoting() : load());
    const link = decodeLink(fragment);
    await reach(link.network, from, onTrouble);
    return link;
  },

  /** Without an id, to the network that the host serves. */
  async connectBeacon(
    id: string | undefined,
    from: string,
    onTrouble: (trouble: Failure) => void,
  ): Promise<BeaconInfo> {
    const reached = await reach(id ?? (await persevere(() => networkAt(from), onTrouble)), from, onTrouble);
    return { network: reached.id, period: reached.period, epochRounds: reached.epochRounds };
  },

  async connectDraw(fragment: string, from: string, onTrouble: (trouble: Failure) => void): Promise<void> {
    await load();
    await reach(readDraw(fragment).network, from, onTrouble);
  },

  /** Reports for as long as the worker lives. */
  async monitor(listener: (state: BeaconState) => void): Promise<void> {
    report(await network.promise, listener);
  },

  async round(round: number): Promise<UnfoldedRound> {
    return unfold(await network.promise, round);
  },

  /** Gives the function that stops following. */
  async followDraw(fragment: string, see: (sight: DrawSight) => void) {
    return proxy(followDraw((await network.promise).draw(fragment), see));
  },

  restore,

  encodeLink,

  decodeLink,

  exportResult,

  limits,

  roomLimits,

  checkAnswers: (form: Form, answers?: Answer[]): void => checkForm(form, answers),

  /** Gives the function that stops watching. */
  async watch(poll: string, watcher: (status: PollStatus | undefined, trouble: Failure | undefined) => void) {
    const watched = (await network.promise).poll(poll);
    return proxy(watched.watch((status, error) => watcher(status, error && failureOf(error))));
  },

  async result(poll: string): Promise<PollResult> {
    return (await network.promise).poll(poll).result();
  },

  async downloadRecord(poll: string, onProgress: (share: number) => void): Promise<Blob> {
    return records.download((await network.promise).poll(poll), onProgress);
  },

  verifyRecord: (file: Blob, onProgress: (step: AuditStep, share: number) => void) =>
    records.verify(file, onProgress),

  findReceipt: (code: string) => records.find(code),

  cancelRecord: (): void => records.cancel(),

  /** What a link is of, without its secret. */
  idsOf(fragment: string): { network: string; poll: string } {
    const link = decodeLink(fragment);
    if (link.role === 'organiser')
      throw refusal('invalid-input', 'this link names no poll or meeting; use the public link');
    return { network: link.network, poll: subjectOf(link) };
  },

  /** Gives the function that stops reporting. The voter goes on. */
  async enter(entrant: Entrant, see: (sight: Sight) => void, onTrouble: (trouble: Failure) => void) {
    return proxy(await (await booths).enter(entrant, see, onTrouble));
  },

  async cast(entrant: Entrant, answers: Answer[]): Promise<void> {
    await (await booths).cast(entrant, answers);
  },

  /** Gives the function that stops watching. */
  async watchRegister(register: string, see: (sight: RegisterSight) => void) {
    return proxy(watchRegister(await network.promise, register, see));
  },

  async registerMinutes(
    register: string,
    onProgress: (done: number, of: number) => void,
  ): Promise<Minuted[]> {
    return minutesOf(await network.promise, register, onProgress);
  },

  async keyFor(register: string, invitation: Invitation): Promise<string | undefined> {
    return (await network.promise).register(register).keyFor(invitation);
  },

  /** On a connection of its own, so that the identity which sends ballots has never shown the key. */
  async enrol(register: string, invitation: Invitation): Promise<string> {
    const [{ id }, from] = [await network.promise, await host.promise];
    const apart = await persevere(() => connect({ from, network: id }));
    return persevere(() => apart.register(register).enrol(invitation)).finally(() => apart.close());
  },

  /** Gives the function that stops watching. */
  async watchRoom(room: string, see: (sight: RoomSight) => void) {
    return proxy(watchRoom((await network.promise).room(room), see));
  },

  async roomStatus(room: string): Promise<RoomStatus> {
    return (await network.promise).room(room).status();
  },

  async publicFragment(kind: KeptVote['kind'], id: string): Promise<string> {
    return encodeLink(publicLink(kind, (await network.promise).id, id));
  },

  /** Throws unless the fragment is that of a personal link to this meeting or register. */
  checkMembership(fragment: string, id: string): void {
    const link = decodeLink(fragment);
    if (link.role !== 'member' && link.role !== 'standing' && link.role !== 'invitation')
      throw refusal('invalid-input', 'this is not a member’s personal link');
    if (subjectOf(link) !== id) throw refusal('invalid-input', 'this link is for another meeting');
  },

  /** The meeting so far, and what that file proves. */
  async minutes(room: string): Promise<{ file: Blob; minutes: VerifiedMinutes }> {
    const reached = await network.promise;
    const file = await reached.room(room).minutes();
    return { file, minutes: await verifyMinutes(file, { network: reached.id }) };
  },

  /** Attends for as long as the worker lives. The page serves the mesh at the other end of the port. */
  async attend(
    link: { room: string; secret: string },
    port: MessagePort,
    see: (seat: Seat) => void,
    onTrouble: (trouble: Failure) => void,
  ): Promise<void> {
    const [reached, mesh] = [await network.promise, remoteMesh(port)];
    attendee.resolve(await persevere(() => reached.attend({ ...link, mesh }), onTrouble));
    watchSeat(await attendee.promise, see);
  },

  async choose(item: number, answers: Answer[]): Promise<void> {
    await (await attendee.promise).choose(item, answers);
  },

  async takeOver(): Promise<void> {
    (await attendee.promise).takeOver();
  },

  /** `page` is the address that voters' links lead to. */
  async desk(secret: string, page: string) {
    return proxy(new Desk(await network.promise, secret, page));
  },
};

export type Api = typeof api;

keepErrorCodes();
reportPanics();
expose(api);
