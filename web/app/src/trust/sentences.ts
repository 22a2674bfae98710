/** Who runs the relays and what they could see. docs/security.md has what stands behind each sentence. */
import type { Operator, RoomStatus, Trust } from 'ostraka';
import { listOf } from '../ui/format.ts';
import { partyWords } from '../words/index.ts';
import type { Servers } from '../worker/servers.ts';

const words = partyWords.relays;

/** A record or minutes do not say where the relays were. */
export type Runners = Pick<Servers, 'trust'> & Partial<Pick<Servers, 'together'>>;

const relaysOf = ({ operators }: Trust): number => operators.reduce((sum, { relays }) => sum + relays, 0);
const quoted = (names: string[]): string => listOf(names.map(words.quoted));

export function hasOneOperator({ trust, together }: Runners): boolean {
  return trust.operators.length === 1 || together?.count === relaysOf(trust);
}

/** At most so many items, the last of which then counts the rest. */
export function operatorList(operators: Operator[], most = Infinity): string {
  const names = operators.map(({ name, relays }) =>
    relays > 1 ? words.share(words.quoted(name), relays) : words.quoted(name),
  );
  return listOf(
    names.length > most ? [...names.slice(0, most - 1), words.others(names.length - most + 1)] : names,
  );
}

/** `power` says what they could do, and stands before any doubt that they are several. */
function describe(runners: Runners, power: string[], most?: number): string[] {
  const { trust, together } = runners;
  const { operators, colluders } = trust;
  if (operators.length === 1)
    return [words.one(quoted(operators.map(({ name }) => name)), relaysOf(trust)), ...power];
  const who = words.many(operatorList(operators, most), relaysOf(trust));
  if (together && hasOneOperator(runners)) return [who, words.allAt(together.place), ...power];
  return [
    who,
    ...(colluders > 1 ? [words.independent(operators.length)] : []),
    ...power,
    ...(together ? [words.someAt(together.count, together.place)] : []),
  ];
}

function powerInPoll(runners: Runners): string[] {
  if (hasOneOperator(runners)) return [words.could(true)];
  const { operators, colluders } = runners.trust;
  const enough = operators.filter(({ isEnough }) => isEnough).map(({ name }) => name);
  if (enough.length === 0) return [words.collude(colluders)];
  return [words.enough(quoted(enough), enough.length === 1), words.could(enough.length === 1)];
}

export function aboutPoll(runners: Runners, most?: number): string[] {
  const former = runners.trust.formerHolders;
  return [
    ...describe(runners, powerInPoll(runners), most),
    ...(former.length > 0 ? [words.former(quoted(former), former.length === 1)] : []),
  ];
}

/** In a room the members' devices hold the key, so neither the relays' shares nor their former holders matter. */
export function aboutMeeting(runners: Runners, room: Pick<RoomStatus, 'version'>): string[] {
  return describe(runners, [powerInMeeting(hasOneOperator(runners), room)]);
}

function powerInMeeting(isOne: boolean, { version }: Pick<RoomStatus, 'version'>): string {
  return version === 1 ? words.meeting(isOne) : words.sealedMeeting;
}

/** `trust` is of the founders, who are the meeting's own relays only in the first term. */
export function aboutMinutes({
  trust,
  term,
  room,
}: {
  trust: Trust;
  term: number;
  room: RoomStatus;
}): string[] {
  if (term === 0) return aboutMeeting({ trust }, room);
  return [words.founded(quoted(trust.operators.map(({ name }) => name))), powerInMeeting(false, room)];
}
