export interface BeaconPlace {
  /** Without it, the page shows the network that its host serves. */
  network?: string | undefined;
  round?: number | undefined;
}

const ROUTE = /^beacon(?:\/([0-9a-f]{64}))?(?:\/([1-9]\d{0,14}))?\/?$/;

export function beaconHref({ network, round }: BeaconPlace = {}): string {
  return `#${['beacon', network, round].filter(Boolean).join('/')}`;
}

/** Nothing unless the fragment is the dashboard's. */
export function beaconRoute(fragment: string): BeaconPlace | undefined {
  const match = ROUTE.exec(fragment);
  return match ? { network: match[1], round: match[2] ? Number(match[2]) : undefined } : undefined;
}
