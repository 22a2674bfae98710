import { type BeaconRound, type BeaconState, type Network, type ProofParts, proofParts } from 'ostraka';

export interface BeaconInfo {
  network: string;
  period: number;
  epochRounds: number;
}

export interface UnfoldedRound extends BeaconRound {
  proof: string;
  parts: ProofParts;
}

/** A page that the browser has frozen takes no reports, so none is sent until it has taken the last. */
export function report(network: Network, listener: (state: BeaconState) => unknown): void {
  let isSending = false;
  network.monitor(async (state) => {
    if (isSending) return;
    isSending = true;
    try {
      await listener(state);
    } finally {
      isSending = false;
    }
  });
}

export async function unfold(network: Network, number: number): Promise<UnfoldedRound> {
  const round = await network.round(number);
  return { ...round, parts: proofParts(round.proof) };
}
