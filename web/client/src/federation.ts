import { type Amendment, type FederationStatus, type Proposal, Survey } from './core.ts';
import { putOnLog } from './orders.ts';
import type { Relays } from './relays.ts';

/** The committee of relays and its changes. All that it returns is proved and current. */
export class Federation {
  readonly #relays: Relays;

  /** @internal Use `Network.federation`. */
  constructor(relays: Relays) {
    this.#relays = relays;
  }

  status(): Promise<FederationStatus> {
    return this.#read((survey) => survey.status(this.#relays.view));
  }

  /** The number of the relay with this transport key, once it has been in a change that a quorum approved. */
  numberOf(transport: string): Promise<number | undefined> {
    return this.#read((survey) => survey.numberOf(transport));
  }

  /** What the amendment would make of the committee. Nothing is sent. */
  propose(amendment: Amendment): Promise<Proposal> {
    return this.#read((survey) => survey.propose(this.#relays.view, amendment));
  }

  /**
   * Logs a relay's approval in place of its last; or, without a proposal, withdraws that.
   * `secret` is the relay's signing seed.
   */
  approve(secret: string, proposal?: Proposal): Promise<void> {
    return this.#read(async (survey) => {
      const approval = survey.approve(this.#relays.view, secret, proposal?.plan ?? '');
      const order = {
        submit: () => survey.submit(approval),
        request: survey.request.bind(survey),
        accept: survey.accept.bind(survey),
      };
      await putOnLog(this.#relays, order, async () => {
        survey.lookAgain();
        await this.#relays.run(survey);
        return survey.shows(approval);
      }).finally(() => approval.free());
    });
  }

  async #read<T>(use: (survey: Survey) => T | Promise<T>): Promise<T> {
    const survey = new Survey();
    try {
      await this.#relays.run(survey);
      return await use(survey);
    } finally {
      survey.free();
    }
  }
}
