import {
  type Amendment,
  CommitteeQuery,
  type FederationStatus,
  type Proposal,
  type RulesProposal,
} from './core.ts';
import { OstrakaError } from './errors.ts';
import { putOnLog } from './orders.ts';
import type { Relays } from './relays.ts';

/** The committee of relays and its changes. All that it returns is proved and current. */
export class Federation {
  readonly #relays: Relays;
  /** The latest block that has been read. */
  #height = 0;

  /** @internal Use `Network.federation`. */
  constructor(relays: Relays) {
    this.#relays = relays;
  }

  status(): Promise<FederationStatus> {
    return this.#read((query) => query.status(this.#relays.view));
  }

  /** The number of the relay with this transport key, once it has been in a change that a quorum approved. */
  numberOf(transport: string): Promise<number | undefined> {
    return this.#read((query) => query.numberOf(transport));
  }

  /** What the amendment would make of the committee. Nothing is sent. */
  propose(amendment: Amendment): Promise<Proposal> {
    return this.#read((query) => query.propose(this.#relays.view, amendment));
  }

  /** A rise of the rules, from the block after its quorum or from a later one. Nothing is sent. */
  proposeRules(rules: number, from?: number): Promise<RulesProposal> {
    return this.#read((query) => query.proposeRules(this.#relays.view, rules, from));
  }

  /**
   * Logs a relay's approval in place of its last; or, without a proposal, withdraws that.
   * `secret` is the relay's signing seed.
   */
  approve(secret: string, proposal?: Proposal | RulesProposal): Promise<void> {
    return this.#read(async (query) => {
      const approval = query.approve(this.#relays.view, secret, proposal?.plan ?? '');
      const order = {
        submit: () => query.submit(approval),
        request: query.request.bind(query),
        accept: query.accept.bind(query),
      };
      await putOnLog(this.#relays, order, async () => {
        query.lookAgain();
        await this.#run(query);
        return query.shows(approval);
      }).finally(() => approval.free());
    });
  }

  /** Passes over a relay that is behind an earlier reading, so that a logged approval never seems undone. */
  #run(query: CommitteeQuery): Promise<void> {
    return this.#relays.run({
      request: () => query.request(),
      accept: (view, ...answer) => {
        query.accept(view, ...answer);
        if (query.request()) return;
        const { height } = query.status(view);
        if (height < this.#height) {
          query.lookAgain();
          throw new OstrakaError('stale', "the relay's log is out of date");
        }
        this.#height = height;
      },
    });
  }

  async #read<T>(use: (query: CommitteeQuery) => T | Promise<T>): Promise<T> {
    const query = new CommitteeQuery();
    try {
      await this.#run(query);
      return await use(query);
    } finally {
      query.free();
    }
  }
}
