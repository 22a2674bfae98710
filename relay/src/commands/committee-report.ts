/** Committees and their changes, in words. */
import type { CommitteeChange, CommitteeInfo, FederationStatus, RelayInfo } from 'ostraka';
import { badInput } from './command.ts';
import { oneLine } from './terminal.ts';

const STEPS = {
  keys: 'announce a transport key',
  dealings: 'deal the old key shares',
  acknowledgements: 'acknowledge the new key shares',
};

export function stakeOf(relays: Pick<RelayInfo, 'stake'>[]): number {
  return relays.reduce((sum, { stake }) => sum + stake, 0);
}

export function describeCommittee({ relays, tolerated, quorum }: CommitteeInfo): string[] {
  const isEqual = relays.every(({ stake }) => stake === 1);
  const row = ({ id, name, stake, shares, addresses }: RelayInfo): string =>
    oneLine(
      `  ${id}  ${name}  ${isEqual ? '' : `stake ${stake}, shares ${shares}  `}${addresses.join(' ')}`,
    ).trimEnd();
  return [
    isEqual
      ? `${relays.length} relays, of which ${tolerated} may fail:`
      : `${relays.length} relays with a stake of ${stakeOf(relays)}. A block needs ${quorum}, and ${tolerated} may fail:`,
    ...relays.map(row),
  ];
}

export const shortId = (id: string): string => id.slice(0, 12);

function named(ids: number[], ...committees: CommitteeInfo[]): string {
  const all = committees.flatMap(({ relays }) => relays);
  return ids
    .map((id) => oneLine(`${all.find((relay) => relay.id === id)?.name ?? 'a former relay'} (${id})`))
    .join(', ');
}

/** Each plan that has approvals, and how far it is from a quorum. */
export function describeApprovals({ approvals, committee }: FederationStatus): string[] {
  return [...Map.groupBy(approvals, ({ plan }) => plan)].map(([plan, backers]) => {
    const ids = backers.map(({ relay }) => relay);
    const stake = stakeOf(committee.relays.filter(({ id }) => ids.includes(id)));
    return `Change ${shortId(plan)} has ${stake} of the ${committee.quorum} approvals that it needs: ${named(ids, committee)}.`;
  });
}

export function describeChange(
  { id, progress, committee, cheats }: CommitteeChange,
  status: FederationStatus,
): string {
  const [name, who] = [`Change ${shortId(id)}`, (ids: number[]) => named(ids, status.committee, committee)];
  const cheated = cheats.length > 0 ? ` ${who(cheats)} dealt false shares, which were not used.` : '';
  switch (progress.state) {
    case 'running':
      return `${name} is under way, and waits for ${who(progress.awaited) || 'nobody'} to ${STEPS[progress.step]}.${cheated}`;
    case 'failed':
      return `${name} failed, and the committee is as it was: ${who(progress.awaited)} did not ${STEPS[progress.step]} in time.${cheated}`;
    case 'scheduled':
      return `${name} takes effect in ${progress.first - status.height} blocks; the keys are handed over.${cheated}`;
    case 'done':
      return `${name} took effect at block ${progress.first}.${cheated}`;
  }
}

export function numberOf(name: string, { relays }: Pick<CommitteeInfo, 'relays'>): number {
  const relay =
    relays.find((relay) => relay.name === name.trim()) ?? relays.find(({ id }) => String(id) === name);
  if (relay) return relay.id;
  throw badInput(
    `no relay has the name or number "${name}"; they are ${relays.map((it) => it.name).join(', ')}`,
  );
}
