/** What signs a voter's ballots, with equal votes or with weights. */
import { type Answer, BlankBallot, hasWholeCore, type PollFollower, recast, WeightedSigner } from './core.ts';
import { OstrakaError } from './errors.ts';

export interface Signer {
  /** Does the slow part, unless it is done and the ring has not grown. */
  refresh(): void;
  sign(answers: Answer[], device: string): Uint8Array;
  recast(previous: Uint8Array, answers: Answer[], device: string): Uint8Array;
  free(): void;
}

/** The follower has read the voter's ring. */
export async function signerFor(
  follower: PollFollower,
  secret: string,
  isWeighted: boolean,
): Promise<Signer> {
  if (!isWeighted) return equalSigner(follower, secret);
  return weightedSigner(hasWholeCore() ? WeightedSigner : await fetchProver(), follower, secret);
}

async function fetchProver(): Promise<typeof WeightedSigner> {
  try {
    return await (await import('./weighted-core.ts')).loadWeightedSigner();
  } catch (cause) {
    throw new OstrakaError('unreachable', 'the code that signs weighted ballots could not be loaded', {
      cause,
    });
  }
}

function equalSigner(follower: PollFollower, secret: string): Signer {
  let made: BlankBallot | undefined;
  // At the first refresh, so that the ballot can be read meanwhile.
  const blank = (): BlankBallot => (made ??= new BlankBallot(follower, secret));
  return {
    refresh: () => blank().refresh(follower),
    sign: (answers, device) => blank().sign(follower, answers, device),
    recast: (previous, answers, device) => recast(follower, secret, device, previous, answers),
    free: () => made?.free(),
  };
}

function weightedSigner(Prover: typeof WeightedSigner, follower: PollFollower, secret: string): Signer {
  let [edition, prover] = [follower.edition(), new Prover(follower.booth(), secret)];
  const current = (): WeightedSigner => {
    if (edition === follower.edition()) return prover;
    const next = new Prover(follower.booth(), secret);
    prover.free();
    [edition, prover] = [follower.edition(), next];
    return next;
  };
  return {
    refresh: () => void current(),
    sign: (answers, device) => current().sign(follower.clearToSign(secret, answers), device),
    recast: (previous, answers, device) =>
      current().recast(previous, follower.clearToRecast(secret, device, previous, answers), device),
    free: () => prover.free(),
  };
}
