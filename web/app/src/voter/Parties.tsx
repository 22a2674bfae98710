import type { Maker, PollStatus } from 'ostraka';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { officialsAsText } from '../result/Officials.tsx';
import { Operators } from '../trust/Operators.tsx';
import { aboutPoll, hasOneOperator, operatorList } from '../trust/sentences.ts';
import type { MailerReach } from '../words/en/parties.ts';
import { voterWords, partyWords as words } from '../words/index.ts';
import type { Servers } from '../worker/servers.ts';
import { FewVoters, type KeyOrigin, Points } from './Privacy.tsx';

/** More names than this are left to the details. */
const NAMED = 5;

/** It is `awaited` until the ring has come. */
export type Source = 'awaited' | 'mailer' | keyof typeof words.sees;

/** Who is behind a poll of version 2, and what it declares. */
export interface Parties extends Pick<PollStatus, 'convener' | 'minimum' | 'remindsOnlyAbsent' | 'board'> {
  servers: Servers;
  /** The relay whose operator admitted the poll's mailer. */
  mailer: number | undefined;
  /** Where the reader's link comes from, if they have one. */
  source?: Source;
  /** Its ballots are then not shuffled, and the voter's weight says how they are counted. */
  weighted?: boolean | undefined;
}

export function partiesOf(
  { convener, minimum, remindsOnlyAbsent, mailer, form }: PollStatus,
  servers: Servers,
): Parties {
  return { convener, minimum, remindsOnlyAbsent, servers, mailer: mailer?.relay, weighted: form.weighted };
}

/** The log proves that the mailer made a key. That a device did is the organiser's word, unless it was this one. */
export function sourceOf(maker: Maker | undefined, origin: KeyOrigin): Source {
  if (origin === 'made') return 'made';
  if (maker === 'mailer') return 'mailer';
  return maker === 'device' && origin === 'moved' ? 'moved' : 'organiser';
}

function reachOf(servers: Servers, mailer: string | undefined): MailerReach {
  const { operators, formerHolders } = servers.trust;
  if (hasOneOperator(servers) || operators.some(({ name, isEnough }) => isEnough && name === mailer))
    return 'alone';
  return formerHolders.some((name) => name === mailer) ? 'former' : 'helped';
}

/** Who runs the mail service, and what whoever has the reader's link could do. */
function aboutLinks({ servers, mailer, source }: Parties): string {
  if (source === 'awaited') return words.fingerprint.loading;
  const operator = mailer === undefined ? undefined : servers.operators[mailer];
  const name = operator && words.relays.quoted(operator);
  if (source === 'mailer') return words.mailed(name, reachOf(servers, operator));
  return [source && words.sees[source](hasOneOperator(servers)), name && words.mailer(name)]
    .filter(Boolean)
    .join(' ');
}

/** The longest that {@link aboutLinks} may come to say of a link that is for one poll. */
function longestAboutLinks(parties: Parties): string {
  const own = aboutLinks({ ...parties, source: 'organiser' });
  const mailed = parties.mailer === undefined ? '' : aboutLinks({ ...parties, source: 'mailer' });
  return mailed.length > own.length ? mailed : own;
}

interface Props {
  parties: Parties;
  ringSize?: number | undefined;
  /** A result names the relays' operators itself. */
  isUnderResult?: boolean;
}

/** Who asks, who runs the relays and who could see what. */
export function WhoIsBehind({ parties, ringSize, isUnderResult }: Props): VNode {
  const { convener, minimum, remindsOnlyAbsent, servers, source } = parties;
  const [{ operators }, links] = [servers.trust, aboutLinks(parties)];
  // Otherwise the button below would move when the ring comes.
  const [room] = useState(() => (source === 'awaited' ? longestAboutLinks(parties) : undefined));
  const unnamed = operators.length > NAMED ? [words.relays.all(operatorList(operators))] : [];
  return (
    <section class="card parties">
      <h2>{words.title}</h2>
      <p>{words.asks(convener)}</p>
      {parties.board && <p>{officialsAsText(parties.board)}</p>}
      {!isUnderResult && <Operators sentences={aboutPoll(servers, source && NAMED)} />}
      {links && (
        <p data-room={room}>
          <span>{links}</span>
        </p>
      )}
      <FewVoters ringSize={ringSize} />
      <p class="muted">
        {words.minimum(minimum)} {remindsOnlyAbsent && words.reminders}
      </p>
      {source && (
        <details>
          <summary>{voterWords.privacy.more}</summary>
          <Points points={[...words.points.slice(parties.weighted ? 1 : 0), ...unnamed]} />
        </details>
      )}
    </section>
  );
}
