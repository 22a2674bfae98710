/** Who runs a network, as far as a page can know. */
import type { Directory, RelayInfo } from 'ostraka';

export interface Servers {
  /** Under the names that they gave themselves. */
  relays: Pick<RelayInfo, 'id' | 'name'>[];
  /** The most relays that share a host or a domain, if any two do. */
  together: { count: number; place: string } | undefined;
  hasMailer: boolean;
}

const HOST = /^\/(ip[46]|dns[46]?|dnsaddr)\/([^/]+)/;
/** Such as co.uk, which says nothing about who owns a name under it. */
const REGISTRY = /^[a-z]{2,3}\.[a-z]{2}$/;

/** An address's IP number, or its name and the domain above that. */
function placesOf(address: string): string[] {
  const [, protocol = '', host] = HOST.exec(address.toLowerCase()) ?? [];
  if (!host) return [];
  const domain = host.slice(host.indexOf('.') + 1);
  return protocol.startsWith('dns') && domain.includes('.') && !REGISTRY.test(domain)
    ? [host, domain]
    : [host];
}

export function serversOf(network: {
  relays: Pick<RelayInfo, 'id' | 'name' | 'addresses'>[];
  directory: Pick<Directory, 'addresses'>;
  hasMailer: boolean;
}): Servers {
  const { relays, directory, hasMailer } = network;
  const counts = new Map<string, number>();
  for (const { id, addresses } of relays) {
    const places = [...addresses, ...(directory.addresses[id] ?? [])].flatMap(placesOf);
    for (const place of new Set(places)) counts.set(place, (counts.get(place) ?? 0) + 1);
  }
  const [place = '', count = 0] = [...counts].toSorted((a, b) => b[1] - a[1])[0] ?? [];
  return {
    relays: relays.map(({ id, name }) => ({ id, name })),
    together: count > 1 ? { count, place } : undefined,
    hasMailer,
  };
}
