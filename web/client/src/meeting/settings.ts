/** A meeting's defaults, and which engine suits it. */
import { type Amount, type MeetingStatus, roomLimits } from '../core.ts';
import { invalidInput } from '../errors.ts';
import { amountOf } from '../plans.ts';
import type { Engine, MeetingSettings } from './orders.ts';

export const USUAL_PROXIES = 2;
/** Up to this many, the members' devices are quick enough to be preselected. */
const FEW_DEVICES = 20;

/** Why the members' devices cannot count for those who are present now, if they cannot. */
export function barToDevices({
  arrangements,
  headcount,
}: MeetingStatus): 'weights' | 'proxies' | 'size' | undefined {
  const { minSeats, maxSeats } = roomLimits();
  if (arrangements?.isWeighted) return 'weights';
  if (headcount.represented.heads > 0) return 'proxies';
  return headcount.votes < minSeats || headcount.votes > maxSeats ? 'size' : undefined;
}

/** The devices keep the votes from an operator who runs all the relays, and so are worth their demands there. */
export function usualEngine(status: MeetingStatus, hasOneOperator: boolean): Engine {
  const suits =
    !barToDevices(status) && status.headcount.present.heads <= FEW_DEVICES && !status.room?.short.length;
  return hasOneOperator && suits ? 'devices' : 'relays';
}

/** A holder of proxies knows several ballots, and a result must hide the others among two at least. */
export function fewestToOpen({ proxies }: MeetingStatus): number {
  const holders = proxies.flatMap(({ state, holder }) => (state === 'inForce' ? holder : []));
  const held = new Map<number, number>();
  for (const holder of holders) held.set(holder, (held.get(holder) ?? 0) + 1);
  return 3 + Math.max(0, ...held.values());
}

/** A quorum that is a share is one of all members, and is rounded up. */
export function quorumOf({ quorum, weightQuorum }: MeetingSettings, members: Amount): Amount {
  const heads = quorum === undefined ? 0 : amountOf(quorum, members.heads, 'quorum');
  if (heads > members.heads)
    throw invalidInput(`a quorum of ${heads} cannot be reached by ${members.heads} members`, {
      type: 'high-quorum',
      voters: members.heads,
    });
  const weight = weightQuorum === undefined ? 0 : amountOf(weightQuorum, members.weight, 'weight-quorum');
  if (weight > members.weight)
    throw invalidInput(`a quorum by weight cannot be above ${members.weight}, the weight of all members`, {
      type: 'high-weight-quorum',
      total: members.weight,
    });
  return { heads, weight };
}
