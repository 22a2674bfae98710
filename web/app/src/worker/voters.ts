import { proxy } from 'comlink';
import {
  type Answer,
  browserHasBallot,
  browserStore,
  type Network,
  type Voter,
  type VoterState,
} from 'ostraka';
import type { Failure } from '../failure.ts';
import { SAFE_CROWD } from '../result/exposure.ts';
import { network } from './connection.ts';
import type { OwnExposure } from './own-exposure.ts';
import { retry } from './retry.ts';
import { type Servers, serversOf } from './servers.ts';

const PROBE = 'probe';

export interface Entrant {
  poll: string;
  secret: string;
}

export interface PageState extends VoterState {
  servers: Servers;
  /** The ring has not come, so nothing is known of the link yet, and it is taken to be unused. */
  isProvisional?: boolean;
}

export interface Sight {
  state: PageState;
  /** Lets the page say so before the voter has filled in the ballot. */
  canStore: boolean;
}

function canStore(): Promise<boolean> {
  const store = browserStore();
  return store
    .lock(PROBE, () => store.get(PROBE))
    .then(
      () => true,
      () => false,
    );
}

/** The voters of one page. Each goes on until its poll is over: falling silent sooner would point at its ballot. */
class PageVoters {
  readonly #network: Network;
  readonly #voters = new Map<string, Promise<Voter>>();
  /** The changes that are under way, by the receipt code that each replaces. */
  readonly #recasts = new Map<string, Promise<void>>();

  constructor(network: Network) {
    this.#network = network;
  }

  /** Reports until the returned function is called. */
  async enter(
    entrant: Entrant,
    see: (sight: Sight) => void,
    onTrouble: (trouble: Failure) => void,
  ): Promise<() => void> {
    const voter = await this.#voter(entrant, onTrouble);
    const isStoring = await canStore();
    return voter.subscribe((state) =>
      see({ state: { ...state, servers: serversOf(this.#network) }, canStore: isStoring }),
    );
  }

  /** Enough to fill in a ballot while the ring is on its way, if that is probably what the voter has come for. */
  async provisional(id: string): Promise<PageState | undefined> {
    const [poll, isStoring, hasVoted] = await Promise.all([
      this.#network.poll(id).status(),
      canStore(),
      browserHasBallot(this.#network.id, id),
    ]);
    // Those voters are warned before they begin, in words that take the ring.
    const mayBeExposed = poll.form.weighted || poll.voters / poll.rings < SAFE_CROWD;
    if (poll.stage !== 'open' || poll.isBrief || mayBeExposed || hasVoted || !isStoring) return undefined;
    return {
      isProvisional: true,
      poll,
      servers: serversOf(this.#network),
      ballot: { type: 'unused' },
      signedHere: false,
      maker: undefined,
      recastsLeft: 0,
      isRecasting: false,
      recastMissed: false,
      retirement: undefined,
      // The one that has just answered.
      relays: 1,
      trouble: undefined,
    };
  }

  /** Nothing is signed while the list cannot be read, so this waits for the relays to return. */
  async cast(entrant: Entrant, answers: Answer[]): Promise<void> {
    const voter = await this.#voter(entrant);
    await retry(() => voter.cast(answers));
  }

  /** However often it is asked for, a ballot is replaced once, and only while it is the one that counts. */
  async recast(entrant: Entrant, answers: Answer[], replaces: string): Promise<void> {
    const voter = await this.#voter(entrant);
    const attempt = async (): Promise<void> => {
      const { ballot } = voter.state;
      if (ballot.type === 'recorded' && ballot.receipt.ballot === replaces) await voter.recast(answers);
    };
    const recasting =
      this.#recasts.get(replaces) ?? retry(attempt).finally(() => this.#recasts.delete(replaces));
    this.#recasts.set(replaces, recasting);
    await recasting;
  }

  async exposure(entrant: Entrant): Promise<OwnExposure> {
    const [voter, { ownExposure }] = await Promise.all([this.#voter(entrant), import('./own-exposure.ts')]);
    return ownExposure(voter.weights(), voter.state.weight ?? 0, voter.state.poll.form);
  }

  #voter({ poll, secret }: Entrant, onTrouble?: (trouble: Failure) => void): Promise<Voter> {
    const open = async (): Promise<Voter> => {
      const voter = await retry(() => this.#network.voter({ poll, secret }), onTrouble);
      voter.subscribe(({ poll: { stage } }) => {
        if (stage === 'closed' || stage === 'cancelled') voter.close();
      });
      return voter;
    };
    const voter = this.#voters.get(`${poll}/${secret}`) ?? open();
    this.#voters.set(`${poll}/${secret}`, voter);
    return voter;
  }
}

const voters = network.promise.then((reached) => new PageVoters(reached));

export const voterApi = {
  /** Gives the function that stops reporting. The voter goes on. */
  async enter(entrant: Entrant, see: (sight: Sight) => void, onTrouble: (trouble: Failure) => void) {
    return proxy(await (await voters).enter(entrant, see, onTrouble));
  },

  async provisional(poll: string): Promise<PageState | undefined> {
    return (await voters).provisional(poll);
  },

  async cast(entrant: Entrant, answers: Answer[]): Promise<void> {
    await (await voters).cast(entrant, answers);
  },

  async exposure(entrant: Entrant): Promise<OwnExposure> {
    return (await voters).exposure(entrant);
  },

  /** `replaces` is the receipt code of the earlier ballot. */
  async recast(entrant: Entrant, answers: Answer[], replaces: string): Promise<void> {
    await (await voters).recast(entrant, answers, replaces);
  },
};
