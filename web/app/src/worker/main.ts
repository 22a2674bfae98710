/** The worker behind one link, or behind the verify page. It lives until the page leaves that address. */
import { expose, proxy } from 'comlink';
import {
  type Answer,
  type AuditStep,
  type BeaconState,
  checkForm,
  connect,
  decodeLink,
  type Form,
  type Link,
  limits,
  load,
  type Network,
  networkAt,
  type PollResult,
  type PollStatus,
  readDraw,
  type VoterState,
} from 'ostraka';
import { type Failure, failureOf, refusal } from '../failure.ts';
import { type BeaconInfo, report, type UnfoldedRound, unfold } from './beacon.ts';
import { Booth } from './booth.ts';
import { Desk } from './desk.ts';
import { type DrawSight, followDraw } from './draws.ts';
import { keepErrorCodes, reportPanics } from './errors.ts';
import { persevere } from './persevere.ts';
import { Records } from './records.ts';

const network = Promise.withResolvers<Network>();
const booth = Promise.withResolvers<Booth>();
const records = new Records();

async function reach(id: string, from: string, onTrouble: (trouble: Failure) => void): Promise<Network> {
  network.resolve(await persevere(() => connect({ from, network: id }), onTrouble));
  return network.promise;
}

const api = {
  load: (): Promise<void> => load(),

  /** Decodes the link, and tries to reach its network until that succeeds or cannot. */
  async connect(fragment: string, from: string, onTrouble: (trouble: Failure) => void): Promise<Link> {
    await load();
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

  limits,

  checkAnswers: (form: Form, answers: Answer[]): void => checkForm(form, answers),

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
    if (!('poll' in link)) throw refusal('invalid-input', 'this link names no poll; use the results link');
    return { network: link.network, poll: link.poll };
  },

  /** Follows the voter's list for as long as the worker lives. Says whether a ballot could be stored. */
  async enter(
    link: { poll: string; secret: string },
    onState: (state: VoterState) => void,
    onTrouble: (trouble: Failure) => void,
  ): Promise<{ canStore: boolean }> {
    const entered = await Booth.enter(await network.promise, link, onTrouble);
    booth.resolve(entered);
    const canStore = await entered.canStore();
    entered.voter.subscribe((state) => onState(state));
    return { canStore };
  },

  async cast(answers: Answer[]): Promise<void> {
    await (await booth.promise).cast(answers);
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
