/** The version of the rules and its rise, in words. */
import type { FederationStatus } from 'ostraka';
import type { Report } from './relay-reports.ts';

export function describeRules({ rules, upgrade, height }: FederationStatus, relays: Report[] = []): string {
  const present = `The network follows version ${rules} of the rules`;
  if (upgrade)
    return `${present}, and version ${upgrade.to} from block ${upgrade.from}, in ${upgrade.from - height} blocks.`;
  const common = Math.min(...relays.map(({ knownRules = rules }) => knownRules));
  return relays.length > 0 && common > rules
    ? `${present}. Every relay knows version ${common}; the operators raise them with \`ostraka change --rules ${common}\`.`
    : `${present}.`;
}
