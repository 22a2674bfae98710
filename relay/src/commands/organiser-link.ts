/** The organiser link holds a secret, and other users can read a process's arguments, so it is never one. */
import { decodeLink, type Network, type Organiser } from 'ostraka';
import { unwrapLink } from 'ostraka/link-text';
import { decodeText } from 'ostraka/transport';
import { type Arguments, badInput, text } from './command.ts';
import { numberOf } from './committee-report.ts';
import { readInput } from './input.ts';

const VARIABLE = 'OSTRAKA_ORGANISER';
const MAX_BYTES = 1 << 20;

/** For the commands that may give an organiser's first order. */
export const ORGANISER_OPTIONS = { organiser: { type: 'string' }, sponsor: { type: 'string' } } as const;

interface OrganiserLink {
  /** The address of the pages. */
  base: string;
  network: string;
  secret: string;
}

/** From the file in `--organiser`, or else from the environment. No error quotes it. */
export async function organiserLink(args: Arguments): Promise<OrganiserLink> {
  const [path, variable] = [text(args, 'organiser'), process.env[VARIABLE]];
  if (path !== undefined && /^https?:|(#|%23)[\w-]{40}/i.test(path)) {
    throw badInput(`--organiser names a file that holds the link; or put the link itself in ${VARIABLE}`);
  }
  if (path !== undefined)
    return readInput(path, MAX_BYTES, (bytes) => parseOrganiserLink(decodeText(bytes, MAX_BYTES), 'it'));
  if (variable) return parseOrganiserLink(variable, VARIABLE);
  throw badInput(`put the organiser link in ${VARIABLE}, or in a file that --organiser names`);
}

/** Its first order consents to the relay in `--sponsor`. */
export function organiserOn(network: Network, secret: string, args: Arguments): Organiser {
  const sponsor = text(args, 'sponsor');
  return network.organiser(secret, sponsor === undefined ? undefined : numberOf(sponsor, network));
}

export function parseOrganiserLink(address: string, source: string): OrganiserLink {
  const url = URL.parse(unwrapLink(address));
  try {
    const link = decodeLink(url?.hash.slice(1) ?? '');
    if (url?.protocol.startsWith('http') && link.role === 'organiser') {
      return { base: url.origin + url.pathname, network: link.network, secret: link.secret };
    }
  } catch {
    // Reported below, with every other wrong link.
  }
  throw badInput(`${source} does not hold a whole organiser link`);
}
