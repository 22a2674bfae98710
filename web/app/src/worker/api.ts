/** What a page can ask of its worker. */
import { expose, proxy } from 'comlink';
import {
  type Answer,
  type BeaconState,
  type Counted,
  checkForm,
  decodeLink,
  type ExportFormat,
  encodeLink,
  type Form,
  type KeptVote,
  type Link,
  limits,
  load,
  meetingLimits,
  type PollResult,
  type PollStatus,
  publicLink,
  readDraw,
  roomLimits,
  withSingleCandidates,
} from 'ostraka';
import { type Failure, failureOf } from '../failure.ts';
import { type BeaconInfo, report, type UnfoldedRound, unfold } from './beacon.ts';
import { network, reach, reachLink } from './connection.ts';
import { networkOf } from './directories.ts';
import { type DrawSight, followDraw } from './draws.ts';
import { keepErrorCodes, reportPanics } from './errors.ts';
import { framedApi } from './framed.ts';
import { meetingApi } from './meetings.ts';
import { minutesApi } from './minutes.ts';
import { fetchedPart, loadFor } from './part.ts';
import { publicApi } from './public.ts';
import { recordApi } from './records.ts';
import { registerApi } from './registers.ts';
import { retry } from './retry.ts';
import { roomApi } from './rooms.ts';
import { voterApi } from './voters.ts';

const api = {
  ...voterApi,
  ...framedApi,
  ...publicApi,
  ...meetingApi,
  ...minutesApi,
  ...recordApi,
  ...registerApi,
  ...roomApi,

  /** Decodes the link, and tries to reach its network until that succeeds or cannot. */
  async connect(fragment: string, from: string, onTrouble: (trouble: Failure) => void): Promise<Link> {
    const reading = loadFor(fragment).then(() => decodeLink(fragment));
    return reachLink(reading, from, onTrouble);
  },

  /** Without an id, to the network that the host serves. */
  async connectBeacon(
    id: string | undefined,
    from: string,
    onTrouble: (trouble: Failure) => void,
  ): Promise<BeaconInfo> {
    const reached = await reach(id ?? (await retry(() => networkOf(from), onTrouble)), from, onTrouble);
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

  async restore(file: Blob, passphrase: string): Promise<string> {
    return (await import('./restore.ts')).restore(file, passphrase);
  },

  encodeLink,

  decodeLink,

  async exportResult(counted: Counted, format: ExportFormat, question?: number): Promise<string> {
    return (await import('./checking.ts')).exportResult(counted, format, question);
  },

  limits,

  meetingLimits,
  roomLimits,
  withSingleCandidates,
  checkAnswers: (form: Form, answers?: Answer[]): void => checkForm(form, answers),

  /** Gives the function that stops watching. */
  async watch(poll: string, watcher: (status: PollStatus | undefined, trouble: Failure | undefined) => void) {
    const watched = (await network.promise).poll(poll);
    return proxy(watched.watch((status, error) => watcher(status, error && failureOf(error))));
  },

  async result(poll: string): Promise<PollResult> {
    return (await network.promise).poll(poll).result();
  },

  async publicFragment(kind: KeptVote['kind'], id: string): Promise<string> {
    return encodeLink(publicLink(kind, (await network.promise).id, id));
  },

  /** `page` is the address that voters' links lead to. This and the next are loaded on demand, since voters need neither. */
  async organiser(secret: string, page: string) {
    const { OrganiserService } = await import('./organiser-service.ts');
    return proxy(new OrganiserService(await network.promise, secret, page));
  },

  async officials() {
    return proxy((await import('./officials.ts')).officialsApi);
  },
};

export type Api = typeof api;

export function serve(port: MessagePort, fetched: Promise<Response> | undefined): void {
  fetchedPart.response = fetched;
  keepErrorCodes();
  reportPanics();
  expose(api, port);
}
