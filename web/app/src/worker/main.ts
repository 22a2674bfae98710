/** The worker behind one link. It lives until the page leaves that link. */
import { expose, proxy } from 'comlink';
import {
  type Answer,
  checkForm,
  connect,
  decodeLink,
  type Form,
  type Link,
  limits,
  load,
  type Network,
  type PollResult,
  type PollStatus,
  type VoterState,
} from 'ostraka';
import { type Failure, failureOf } from '../failure.ts';
import { Booth } from './booth.ts';
import { Desk } from './desk.ts';
import { keepErrorCodes, reportPanics } from './errors.ts';
import { persevere } from './persevere.ts';

const network = Promise.withResolvers<Network>();
const booth = Promise.withResolvers<Booth>();

const api = {
  /** Decodes the link, and tries to reach its network until that succeeds or cannot. */
  async connect(fragment: string, from: string, onTrouble: (trouble: Failure) => void): Promise<Link> {
    await load();
    const link = decodeLink(fragment);
    network.resolve(await persevere(() => connect({ from, network: link.network }), onTrouble));
    return link;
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
