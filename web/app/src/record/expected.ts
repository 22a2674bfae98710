import type { Audited } from 'ostraka';

/** What a file says that it is of. A meeting's id takes the place of a poll's, and a register's zip needs none. */
export type Origin = Pick<Audited, 'network' | 'register' | 'organiser'> & { poll?: string | undefined };

/** What the person's link says that a record should be of, and hold. */
export interface Expected {
  network?: string | undefined;
  /** The id of a poll, a meeting or a register. */
  poll?: string | undefined;
  receipt?: string | undefined;
}

const ROUTE = /^verify(?:\/([0-9a-f]{64})\/([0-9a-f]{64})(?:\/([0-9a-f]{64}))?)?$/;

/** The verify page's address. It holds no secret. */
export function verifyHref({ network, poll, receipt }: Expected = {}): string {
  return `#${['verify', network, poll, receipt].filter(Boolean).join('/')}`;
}

/** Nothing unless the fragment is the verify page's. */
export function verifyRoute(fragment: string): Expected | undefined {
  const match = ROUTE.exec(fragment);
  return match ? { network: match[1], poll: match[2], receipt: match[3] } : undefined;
}

export function mismatch(origin: Origin, expected: Expected): 'network' | 'poll' | undefined {
  if (expected.network && expected.network !== origin.network) return 'network';
  return expected.poll && ![origin.poll, origin.register].includes(expected.poll) ? 'poll' : undefined;
}
