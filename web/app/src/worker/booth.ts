import { type Answer, browserStore, type Network, type Voter } from 'ostraka';
import type { Failure } from '../failure.ts';
import { persevere } from './persevere.ts';

const PROBE = 'probe';

/** One voter. It is never closed: falling silent after the receipt would point at the ballot. */
export class Booth {
  readonly voter: Voter;

  static async enter(
    network: Network,
    link: { poll: string; secret: string },
    onTrouble: (trouble: Failure) => void,
  ): Promise<Booth> {
    return new Booth(await persevere(() => network.voter(link), onTrouble));
  }

  private constructor(voter: Voter) {
    this.voter = voter;
  }

  /** Lets the page say so before the voter has filled in the ballot. */
  canStore(): Promise<boolean> {
    const store = browserStore();
    return store
      .lock(PROBE, () => store.get(PROBE))
      .then(
        () => true,
        () => false,
      );
  }

  /** Nothing is signed while the list cannot be read, so this waits for the relays to return. */
  async cast(answers: Answer[]): Promise<void> {
    await persevere(() => this.voter.cast(answers));
  }
}
