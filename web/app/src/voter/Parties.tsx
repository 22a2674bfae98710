import type { Maker, PollStatus } from 'ostraka';
import type { VNode } from 'preact';
import { listOf } from '../ui/format.ts';
import { voterWords, partyWords as words } from '../words/index.ts';
import type { Servers } from '../worker/servers.ts';
import { FewVoters, type KeyOrigin, Points } from './Privacy.tsx';

/** More names than this are left to the details. */
const NAMED = 5;

/** Who is behind a poll of version 2, and what it declares. */
export interface Parties extends Pick<PollStatus, 'convener' | 'minimum' | 'remindsOnlyAbsent'> {
  servers: Servers;
  /** The relay whose operator admitted the poll's mailer. */
  mailer: number | undefined;
  /** Where the reader's link comes from, if they have one. */
  source?: keyof typeof words.sees;
}

export function partiesOf(
  { convener, minimum, remindsOnlyAbsent, mailer }: PollStatus,
  servers: Servers,
): Parties {
  return { convener, minimum, remindsOnlyAbsent, servers, mailer: mailer?.relay };
}

/** The log proves that the mailer made a key. That a device did is the organiser's word, unless it was this one. */
export function sourceOf(maker: Maker | undefined, origin: KeyOrigin): keyof typeof words.sees {
  if (origin === 'made') return 'made';
  if (maker === 'mailer') return 'mailer';
  return maker === 'device' && origin === 'moved' ? 'moved' : 'organiser';
}

function whoRuns({ servers: { relays, together }, mailer }: Parties): string {
  const names = relays.map(({ name }) => name);
  const listed = listOf(
    names.length > NAMED ? [...names.slice(0, NAMED - 1), words.others(names.length - NAMED + 1)] : names,
  );
  if (together?.count === relays.length) return words.runsAll(listed, mailer !== undefined, together.place);
  const sender = relays.find(({ id }) => id === mailer)?.name;
  return together
    ? words.runsSome(listed, sender, together.count, together.place)
    : words.runs(listed, sender);
}

/** Who asks, who runs the servers and who could see what, in a sentence each. */
export function WhoIsBehind({
  parties,
  ringSize,
}: {
  parties: Parties;
  ringSize?: number | undefined;
}): VNode {
  const { convener, minimum, remindsOnlyAbsent, servers, source } = parties;
  const names = servers.relays.map(({ name }) => name);
  return (
    <section class="card parties">
      <h2>{words.title}</h2>
      <p>{words.asks(convener)}</p>
      <p>{whoRuns(parties)}</p>
      {source && <p>{words.sees[source](servers.together?.count === names.length)}</p>}
      <FewVoters ringSize={ringSize} />
      <p class="muted">
        {words.minimum(minimum)} {remindsOnlyAbsent && words.reminders}
      </p>
      {source && (
        <details>
          <summary>{voterWords.privacy.more}</summary>
          <Points
            points={names.length > NAMED ? [...words.points, words.servers(listOf(names))] : words.points}
          />
        </details>
      )}
    </section>
  );
}
